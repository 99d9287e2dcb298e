//! The arguments that name a game, change its spec and give its ops.

use super::{Context, files};
use crate::kernel::loader::is_kernel;
use crate::kernel::shelf::{Opened, Shelf};
use crate::kernel::spec::{Origin, parse_assignment, parse_value};
use crate::kernel::{link, ops};
use crate::{Result, Spec, text};
use clap::Args;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Args, Clone, Default)]
pub(crate) struct Overrides {
    /// Start from this named spec; `ashdeck list --json` has each game's
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Use this seed (1 to 2147483646)
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Change a field, as in rules.rows=6 or cards.0.damage=7; the value is JSON or a bare word
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
}

impl Overrides {
    /// No change but to start from a preset.
    pub fn over(preset: Option<&str>) -> Self {
        Self { preset: preset.map(str::to_owned), ..Self::default() }
    }

    /// The spec that `game` names with the changes made, and the ops if it names a save or a link.
    pub fn open(&self, game: &str, context: &Context<'_>) -> Result<Opened> {
        let (shelf, path, preset) = (&context.catalog.shelf, Path::new(game), self.preset.as_deref());
        let is_file = path.exists() || game == "-" || game.contains(['.', '/', '\\']) || link::is_link(game);
        let opened = if shelf.ids().contains(&game) || !is_file {
            let spec = shelf.spec(game)?;
            Opened { spec: preset.map_or(Ok(spec.clone()), |name| spec.preset(name))?, ops: None }
        } else {
            open_file(shelf, path, preset)?
        };
        let file = files::name_of(path);
        for warning in &opened.spec.warnings {
            context.say(&text!("警告：{file}：{warning}", "warning: {file}: {warning}", warning = warning));
        }
        let spec = self.apply(opened.spec)?;
        let ops = opened.ops.map(|saved| ops::from_json(&spec, &saved.into())).transpose()?;
        Ok(Opened { spec, ops })
    }

    /// `spec` with the changes made.
    pub fn apply(&self, spec: Spec) -> Result<Spec> {
        let mut changes = self.set.iter().map(|assignment| parse_assignment(assignment)).collect::<Result<Vec<_>>>()?;
        if let Some(seed) = &self.seed {
            changes.push(("seed".to_owned(), parse_value(seed)?));
        }
        if changes.is_empty() { Ok(spec) } else { spec.with(&changes) }
    }
}

/// A spec file, a kernel, a save or a link.
pub(crate) fn open_file(shelf: &Shelf, path: &Path, preset: Option<&str>) -> Result<Opened> {
    let folder = path.parent().filter(|_| !files::is_link(path)).unwrap_or(Path::new(""));
    if !is_kernel(&path.to_string_lossy()) {
        let text = files::read_text_or_link(path)?;
        return shelf.within(folder).open_over(&text, preset).map_err(|cause| files::about(path, cause));
    }
    // The name goes into saves and pages, which must not tell of the author's folders.
    let (folder, name) = if path.is_absolute() {
        (folder, path.file_name().unwrap_or_default())
    } else {
        (Path::new(""), path.as_os_str())
    };
    let source = json!({"kernel": name.to_string_lossy().replace('\\', "/")});
    Ok(Opened { spec: shelf.within(folder).load(&source, Origin { preset, ..Origin::default() })?, ops: None })
}

#[derive(Args)]
pub(crate) struct GameArgs {
    /// An id from `ashdeck list`, a spec file, a .ts or .js kernel, a save or a link
    #[arg(value_name = "GAME")]
    pub game: String,
    #[command(flatten)]
    pub overrides: Overrides,
}

impl GameArgs {
    pub fn spec(&self, context: &Context<'_>) -> Result<Spec> {
        Ok(self.overrides.open(&self.game, context)?.spec)
    }
}

#[derive(Args)]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Play exactly these ops: a comma-separated list or a JSON array
    #[arg(long, value_name = "OPS", allow_hyphen_values = true)]
    ops: Option<String>,
    /// Play the ops in this file: one a line, or a JSON array
    #[arg(long, value_name = "FILE", conflicts_with = "ops")]
    ops_file: Option<PathBuf>,
}

impl PlayArgs {
    /// The spec and its checked ops; `None` leaves the game to the policy.
    pub fn open(&self, context: &Context<'_>) -> Result<(Spec, Option<Vec<String>>)> {
        let Opened { spec, ops: saved } = self.game.overrides.open(&self.game.game, context)?;
        let ops = match (&self.ops, &self.ops_file) {
            (Some(list), _) => Some(ops::from_list(&spec, list)?),
            (_, Some(path)) => {
                Some(ops::from_file(&spec, &files::read_text(path)?).map_err(|cause| files::about(path, cause))?)
            }
            _ => saved,
        };
        Ok((spec, ops))
    }
}
