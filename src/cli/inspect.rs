//! `list`, `spec` and `proxy`.

use super::files::print;
use super::game::GameArgs;
use super::{Context, Verdict};
use crate::{Info, Lang, Result, Text};
use clap::Args;
use serde_json::{Value, json};

#[derive(Args)]
pub(super) struct List {
    /// Print an array of objects with each game's id, title and summary
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let both = |text: &Text| json!({"zh": text.get(Lang::Zh), "en": text.get(Lang::En)});
        let describe = |info: &Info| json!({"id": info.id, "title": both(&info.title), "summary": both(&info.summary), "seats": info.seats, "rulesVersion": info.rules_version});
        let games = context.catalog.games().into_iter();
        print(&if self.json {
            format!("{:#}\n", games.map(describe).collect::<Value>())
        } else {
            games.map(|info| format!("{}\n", info.id)).collect()
        })?;
        Ok(Verdict::Passed)
    }
}

#[derive(Args)]
pub(super) struct ShowSpec {
    #[command(flatten)]
    game: GameArgs,
    /// Print the JSON Schema, with each field's range and description
    #[arg(long)]
    schema: bool,
    /// Change several fields at random, for testing; the same N gives the same spec within a release
    #[arg(long, value_name = "N", conflicts_with = "schema")]
    random: Option<u32>,
}

impl ShowSpec {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let mut spec = self.game.spec(context)?;
        if let Some(number) = self.random {
            spec = crate::testing::random_spec(&spec, number);
        }
        print(&format!("{:#}\n", if self.schema { spec.schema(context.lang) } else { spec.json().clone() }))?;
        Ok(Verdict::Passed)
    }
}

#[derive(Args)]
pub(super) struct Proxy {
    #[command(flatten)]
    game: GameArgs,
}

impl Proxy {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        print(&format!("{}\n", self.game.spec(context)?.proxy()))?;
        Ok(Verdict::Passed)
    }
}
