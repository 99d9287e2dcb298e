//! `check`: run claims files.

use crate::lab::claims::{self, Claim};
use crate::terminal::files::{about, is_link, print, read_text};
use crate::terminal::game::Overrides;
use crate::terminal::threads::ThreadArgs;
use crate::terminal::{Context, Verdict};
use crate::{Result, text};
use clap::Args;
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(after_help = r#"The exit code is 1 if any claim fails. A file looks like this:
  {"claims": [
    {"name": "pity ends deadlocks", "spec": "match3", "measure": "proxy.on", "equals": 0},
    {"spec": "mine.json", "seeds": "1..5000", "measure": "won.mean", "between": [0.55, 0.65]}]}"#)]
pub(super) struct Check {
    /// Claims files
    #[arg(required = true, value_name = "CLAIMS")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    threads: ThreadArgs,
}

fn read_claims(path: &Path, context: &Context<'_>) -> Result<Vec<Claim>> {
    let find_spec = |spec: &Value| match spec.as_str() {
        Some(id) if context.catalog.shelf.ids().contains(&id) || !id.contains(['.', '/', '\\']) => {
            context.catalog.spec(id)
        }
        Some(link) if is_link(Path::new(link)) => Ok(context.catalog.shelf.open(link)?.spec),
        // A spec file is found from the claims file, wherever the command is run.
        Some(file) => Ok(Overrides::default().open(&path.with_file_name(file).to_string_lossy(), context)?.spec),
        None => context.catalog.shelf.load(spec, Default::default()),
    };
    claims::read(&read_text(path)?, &find_spec).map_err(|cause| about(path, cause))
}

impl Check {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let files = self.files.iter().map(|path| read_claims(path, context)).collect::<Result<Vec<_>>>()?;
        let threads = self.threads.start(false);
        let (mut held, mut failed) = (0, 0);
        for (path, claims) in self.files.iter().zip(files) {
            for claim in claims {
                let name = &claim.name;
                let line = match claim
                    .test(&context.catalog.studies(), &threads)
                    .map_err(|cause| about(path, cause.at(name)))?
                {
                    None => {
                        held += 1;
                        text!("成立  {name}\n", "ok    {name}\n")
                    }
                    Some((expected, actual)) => {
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
