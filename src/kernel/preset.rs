//! Named specs that a game offers beside its default.

use super::text::Text;

/// A named spec: `--preset NAME` on the command line, `?preset=NAME` in a page.
///
/// ```
/// use ashdeck::{Preset, text};
/// let small = Preset::new("small", text!("小棋盘", "Small board"), r#"{"rules": {"rows": 5}}"#);
/// assert_eq!(small.name(), "small");
/// ```
#[derive(Clone, Debug)]
pub struct Preset {
    name: String,
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only a page uses it"))]
    pub(crate) title: Text,
    pub(crate) json: String,
    pub(crate) is_first_game: bool,
}

impl Preset {
    /// `json` is the spec's text. What it leaves out takes the default.
    pub fn new(name: impl Into<String>, title: Text, json: impl Into<String>) -> Self {
        Self { name: name.into(), title, json: json.into(), is_first_game: false }
    }

    /// Makes this the spec that the gallery opens, where the default is a poor first game.
    #[must_use]
    pub fn first_game(mut self) -> Self {
        self.is_first_game = true;
        self
    }

    /// The name that selects it.
    pub fn name(&self) -> &str {
        &self.name
    }
}
