//! `check`: run claims files.

use super::sweep::read_variants;
use crate::kernel::spec::Origin;
use crate::lab::claims::{Claims, Failure, Finder};
use crate::terminal::files::{about, is_link, print, read_text};
use crate::terminal::game::Overrides;
use crate::terminal::threads::ThreadArgs;
use crate::terminal::{Context, Verdict};
use crate::{Bench, Result, Spec, text};
use clap::Args;
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(after_help = r#"The exit code is 1 if any claim fails. A file looks like this:
  {"claims": [
    {"name": "pity ends deadlocks", "spec": "match3", "measure": "proxy.on", "equals": 0},
    {"spec": "mine.json", "games": 5000, "measure": "won.mean", "between": [0.55, 0.65]}]}"#)]
pub(super) struct Check {
    /// Claims files
    #[arg(required = true, value_name = "CLAIMS")]
    files: Vec<PathBuf>,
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
            None => shelf.load(named, Origin { preset, ..Origin::default() }),
        }
    }

    fn variants(&self, file: &str) -> Result<Value> {
        Ok(read_variants(&self.claims_file.with_file_name(file))?.named_json())
    }
}

impl Check {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let (mut claims, mut files) = (Claims::new(context.catalog.studies()), Vec::new());
        for path in &self.files {
            let (text, folder) = (read_text(path)?, path.with_file_name("").to_string_lossy().into_owned());
            let read = claims.read(&text, &folder, &Beside { claims_file: path, context });
            files.push(read.map_err(|cause| about(path, cause))?);
        }
        let threads = self.threads.start(false).exiting_on_ctrl_c();
        threads.finish();
        let (mut held, mut failed) = (0, 0);
        for (path, own) in self.files.iter().zip(files) {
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
