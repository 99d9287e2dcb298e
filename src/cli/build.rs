//! `build`: write a site to a folder.

use crate::kernel::shelf::Opened;
use crate::site::{Entry, Site};
use crate::terminal::files::{is_link, write_whole};
use crate::terminal::game::Overrides;
use crate::terminal::{Context, Verdict};
use crate::{Result, error, text};
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub(super) struct Pages {
    /// Ids, spec files, saves or links; every prototype if none is named
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    #[command(flatten)]
    overrides: Overrides,
}

impl Pages {
    pub fn games(&self, context: &Context<'_>) -> Vec<String> {
        if self.games.is_empty() {
            context.catalog.shelf.ids().into_iter().map(str::to_owned).collect()
        } else {
            self.games.clone()
        }
    }

    pub fn entry(&self, game: &str, context: &Context<'_>) -> Result<Entry> {
        let Opened { spec, ops } = self.overrides.open(game, context)?;
        let stem = Path::new(game).file_stem().filter(|_| !is_link(Path::new(game)));
        let stem = stem.map_or(spec.facts().id.clone(), |stem| stem.to_string_lossy()).into_owned();
        Ok(Entry { stem, spec, ops: ops.unwrap_or_default() })
    }

    pub fn entries(&self, context: &Context<'_>) -> Result<Vec<Entry>> {
        let mut entries: Vec<Entry> = Vec::new();
        for game in self.games(context) {
            let entry = self.entry(&game, context)?;
            let stem = &entry.stem;
            if stem.eq_ignore_ascii_case("index") || entries.iter().any(|other| other.stem.eq_ignore_ascii_case(stem)) {
                return Err(error!(
                    "{game}：已经有一个 {stem}.html 了，请给文件改名",
                    "{game}: the name {stem}.html is taken; rename the file"
                ));
            }
            entries.push(entry);
        }
        Ok(entries)
    }
}

#[derive(Args)]
pub(super) struct Build {
    #[command(flatten)]
    pages: Pages,
    /// The folder to write to
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
}

impl Build {
    pub fn run(self, site: &Site, context: &Context<'_>) -> Result<Verdict> {
        let entries = self.pages.entries(context)?;
        for (name, contents) in site.files(&entries)? {
            write_whole(&self.out.join(name), contents.as_bytes())?;
        }
        let (count, index) = (entries.len(), self.out.join("index.html").display().to_string());
        context.say(&text!("已生成 {count} 个页面；从 {index} 开始", "Pages built: {count}. Start at {index}"));
        Ok(Verdict::Passed)
    }
}
