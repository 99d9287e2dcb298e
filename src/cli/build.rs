//! `build`: write a site to a folder.

use crate::kernel::shelf::Opened;
use crate::site::{Entry, Site};
use crate::terminal::files::{Kind, is_link, write_whole};
use crate::terminal::game::Overrides;
use crate::terminal::kind::json;
use crate::terminal::{Context, Verdict};
use crate::{Result, Text, error, text};
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub(super) struct Pages {
    /// Ids, spec files, kernels, saves or links; every prototype if none is named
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
        if spec.facts().kernel.is_some() {
            crate::testing::try_seeds(context.catalog, &spec, 2)?;
        }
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
        let files = site.files(&entries)?;
        files.iter().try_for_each(|(name, _)| kind_of(name).check(&self.out.join(name)))?;
        for (name, contents) in files {
            write_whole(&self.out.join(name), contents.as_bytes())?;
        }
        let (count, index) = (entries.len(), self.out.join("index.html").display().to_string());
        context.say(&text!("已生成 {count} 个页面；从 {index} 开始", "Pages built: {count}. Start at {index}"));
        Ok(Verdict::Passed)
    }
}

/// The folder may be the author's own site, with an `index.html` that is not ours.
fn kind_of(name: &str) -> Kind {
    fn holds(bytes: &[u8], mark: &str) -> bool {
        String::from_utf8_lossy(bytes).contains(mark)
    }
    let recognises: fn(&[u8]) -> bool = match name {
        "index.html" => |bytes| holds(bytes, "<title>Ashdeck</title>"),
        "build.json" => |bytes| json(bytes).is_some_and(|json| json["pages"][0]["digest"].is_string()),
        _ if name.ends_with(".svg") => return Kind::SVG,
        _ if name.ends_with(".html") => |bytes| holds(bytes, "ashdeckSave"),
        _ => |bytes| holds(bytes, "ashdeck"),
    };
    Kind { name: Text::new("之前生成的文件", "from an earlier build"), recognises }
}
