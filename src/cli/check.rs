//! `check`: test claims files and chapters.

use super::sweep::read_variants;
use crate::book::{self, Fault, Review, Reviewer, Source};
use crate::kernel::spec::Origin;
use crate::lab::claims::{Claims, Failure, Finder};
use crate::terminal::files::{about, is_link, print, read_text};
use crate::terminal::game::Overrides;
use crate::terminal::threads::ThreadArgs;
use crate::terminal::{Context, Verdict};
use crate::{Bench, Result, Spec, Text, error, text};
use clap::Args;
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(after_help = r#"The exit code is 1 if any claim fails or a chapter prints a wrong value. In a chapter:
  <ashdeck-number game="match3" measure="digest.playerHp">1989</ashdeck-number>
A claims file looks like this:
  {"claims": [
    {"name": "pity ends deadlocks", "spec": "match3", "measure": "proxy.on", "equals": 0},
    {"spec": "mine.json", "games": 5000, "measure": "won.mean", "between": [0.55, 0.65]}]}"#)]
pub(super) struct Check {
    /// Claims files, Markdown or HTML files, or folders of chapters
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Rewrite what the chapters' elements print, and their charts' files
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    threads: ThreadArgs,
}

/// Files are found from the claims file, wherever the command is run.
struct Beside<'a> {
    claims_file: &'a Path,
    context: &'a Context<'a>,
}

impl Finder for Beside<'_> {
    fn spec(&self, named: &Value, preset: Option<&str>) -> Result<Spec> {
        let shelf = &self.context.catalog.shelf;
        match named.as_str() {
            Some(id) if shelf.ids().contains(&id) || !id.contains(['.', '/', '\\']) => {
                shelf.spec(id).and_then(|spec| preset.map_or(Ok(spec.clone()), |name| spec.preset(name)))
            }
            Some(link) if is_link(Path::new(link)) => Ok(shelf.open_over(link, preset)?.spec),
            Some(file) => Ok(Overrides::over(preset)
                .open(&self.claims_file.with_file_name(file).to_string_lossy(), self.context)?
                .spec),
            None => {
                shelf.within(&self.claims_file.with_file_name("")).load(named, Origin { preset, ..Origin::default() })
            }
        }
    }

    fn variants(&self, file: &str) -> Result<Value> {
        Ok(read_variants(&self.claims_file.with_file_name(file))?.named_json())
    }
}

impl Check {
    /// How many elements are right, and how many wrong.
    fn check_chapters(&self, paths: &[&PathBuf], bench: Bench<'_>, context: &Context<'_>) -> Result<(usize, usize)> {
        let sources = paths.iter().map(|path| Source::all_in(path)).collect::<Result<Vec<_>>>()?;
        let reviews = Reviewer::new(context, bench).review_all(sources.into_iter().flatten().collect())?;
        if let Some(path) = paths.first().filter(|_| reviews.iter().all(|review| review.elements() == 0)) {
            return Err(about(path, error!("没有找到可检查的元素", "no elements to check were found")));
        }
        if self.update {
            Review::update_all(&reviews)?;
        }
        let (checked, mut wrong) =
            reviews.iter().fold((0, 0), |(all, wrong), review| (all + review.checked, wrong + review.wrong));
        let faults = || reviews.iter().flat_map(|review| &review.faults);
        for Fault { message, is_mendable } in faults() {
            let mended =
                if self.update && *is_mendable { text!("（已改写）", "; updated") } else { Text::default() };
            print(
                text!("{message}{mended}\n", "{message}{mended}\n", message = message, mended = mended)
                    .get(context.lang),
            )?;
        }
        if self.update {
            wrong = faults().filter(|fault| !fault.is_mendable).count();
        }
        Ok((checked - wrong, wrong))
    }

    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let (mut claims, mut files) = (Claims::new(context.catalog.studies()), Vec::new());
        let (chapters, claim_files): (Vec<_>, Vec<_>) = self.files.iter().partition(|path| book::is_prose(path));
        if self.update && chapters.is_empty() {
            return Err(error!(
                "--update 只改写 Markdown 和 HTML 文件",
                "--update rewrites only Markdown and HTML files"
            ));
        }
        for path in &claim_files {
            let (text, folder) = (read_text(path)?, path.with_file_name("").to_string_lossy().into_owned());
            let read = claims.read(&text, &folder, &Beside { claims_file: path, context });
            files.push(read.map_err(|cause| about(path, cause))?);
        }
        let threads = self.threads.start(false).exiting_on_ctrl_c();
        threads.finish();
        let (mut held, mut failed) = self.check_chapters(&chapters, Bench::new(&threads), context)?;
        for (path, own) in claim_files.iter().zip(files) {
            for claim in own {
                let name = claims.name(claim).to_owned();
                let line =
                    match claims.test(claim, &Bench::new(&threads)).map_err(|cause| about(path, cause.at(&name)))? {
                        None => {
                            held += 1;
                            text!("成立  {name}\n", "ok    {name}\n")
                        }
                        Some(Failure { expected, actual }) => {
                            failed += 1;
                            text!(
                                "失败  {name}\n      预期 {expected}\n      实际 {actual}\n",
                                "FAIL  {name}\n      expected {expected}\n      actual   {actual}\n"
                            )
                        }
                    };
                print(line.get(context.lang))?;
            }
        }
        print(text!("{held} 条成立，{failed} 条失败\n", "{held} passed, {failed} failed\n").get(context.lang))?;
        Ok(if failed > 0 { Verdict::Failed } else { Verdict::Passed })
    }
}
