//! `list`, `spec` and `proxy`.

use crate::kernel::loader::Loader;
use crate::terminal::files::print;
use crate::terminal::game::GameArgs;
use crate::terminal::progress::while_showing;
use crate::terminal::{Context, Verdict};
use crate::{Lang, Preset, Result, Text, text};
use clap::Args;
use serde_json::{Value, json};
use std::sync::Arc;

#[derive(Args)]
pub(super) struct List {
    /// Print an array of objects with each game's id, title, summary and presets
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let both = |text: &Text| json!({"zh": text.get(Lang::Zh), "en": text.get(Lang::En)});
        let describe = |loader: &Arc<dyn Loader>| {
            let (facts, presets) = (loader.facts(), loader.presets());
            json!({
                "id": facts.id,
                "title": both(&facts.title),
                "summary": both(&facts.summary),
                "seats": facts.seats,
                "rulesVersion": facts.rules_version,
                "presets": presets.iter().map(Preset::name).collect::<Vec<_>>(),
            })
        };
        let shelf = &context.catalog.shelf;
        print(&if self.json {
            format!("{:#}\n", shelf.loaders.iter().map(describe).collect::<Value>())
        } else {
            shelf.ids().iter().map(|id| format!("{id}\n")).collect()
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
        let spec = self.game.spec(context)?;
        let proxy =
            while_showing(|| text!("正在计算代理指标", "measuring the proxies"), || spec.rules.proxy(spec.seed))?;
        print(&format!("{proxy}\n"))?;
        Ok(Verdict::Passed)
    }
}
