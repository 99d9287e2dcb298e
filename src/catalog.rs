//! The prototypes that a program or a wasm module knows.

use crate::kernel::error::unknown;
use crate::kernel::spec::{Loader, game_of};
use crate::kernel::{json, save};
use crate::scene::{Theme, View, svg};
use crate::stage::presenter::{self, Presenter, Situation};
use crate::{Info, Lang, Playthrough, Result, Spec, error, text};
use serde_json::Value;

/// A game with its view.
#[derive(Clone, Copy)]
pub(crate) struct Prototype {
    pub loader: Loader,
    pub presenter: fn() -> Box<dyn Presenter>,
}

/// A list of games. [`Catalog::builtin`] has ours; [`Catalog::with`] adds yours.
#[derive(Clone, Default)]
pub struct Catalog {
    prototypes: Vec<Prototype>,
}

impl Catalog {
    /// The games of every family whose feature is on.
    pub fn builtin() -> Self {
        crate::games::FAMILIES.iter().fold(Self::default(), |catalog, (_, register)| register(catalog))
    }

    /// The catalog with one more game.
    #[must_use]
    pub fn with<G: View>(mut self) -> Self {
        self.prototypes.push(Prototype { loader: Loader::of::<G>(), presenter: presenter::of::<G> });
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn extend(&mut self, other: &Self) {
        self.prototypes.extend(&other.prototypes);
    }

    /// Each game, in the order added.
    pub fn games(&self) -> Vec<&'static Info> {
        self.prototypes.iter().map(|prototype| prototype.loader.info).collect()
    }

    pub(crate) fn ids(&self) -> Vec<&'static str> {
        self.games().iter().map(|info| info.id).collect()
    }

    pub(crate) fn find(&self, id: &str) -> Result<Prototype> {
        let found = self.prototypes.iter().find(|prototype| prototype.loader.info.id == id);
        found.copied().ok_or_else(|| unknown(&text!("原型", "game"), id, &self.ids()))
    }

    /// The default spec of a game.
    pub fn spec(&self, id: &str) -> Result<Spec> {
        self.find(id)?.loader.load(&Value::Object(serde_json::Map::new()), false, None)
    }

    /// Reads a spec of any of the games from JSON text.
    pub fn parse_spec(&self, json: &str) -> Result<Spec> {
        self.load(&json::parse_json(json)?, Some(json))
    }

    /// Opens a save made by [`Playthrough::save`].
    pub fn restore(&self, save: &str) -> Result<Playthrough> {
        let (spec, ops) = save::read(&json::parse_json(save)?, &|source| self.load(source, None))?;
        Ok(save::replay(&spec, Some(ops), crate::kernel::log::Detail::Silent))
    }

    /// A position as SVG, from the same scene as its page.
    pub fn figure(&self, playthrough: &Playthrough, lang: Lang, theme: Theme) -> Result<String> {
        let presenter = (self.find(playthrough.spec().info().id)?.presenter)();
        Ok(svg::document(&presenter.draw(playthrough.position(), &Situation::default()).scene, lang, theme))
    }

    /// Validates a spec that names its game or looks like one of the book's.
    pub(crate) fn load(&self, source: &Value, text: Option<&str>) -> Result<Spec> {
        let Some((id, inferred)) = game_of(source)? else {
            let ids = self.ids().join(", ");
            return Err(error!(
                "看不出这是哪个原型的规格；请加上 \"game\"，可用：{ids}",
                "cannot tell which game this spec is for; add \"game\" with one of: {ids}"
            ));
        };
        self.find(id).map_err(|cause| cause.at("game"))?.loader.load(source, inferred, text)
    }

    /// Reads a file that is either a spec or a save; a save brings its ops.
    pub(crate) fn open(&self, text: &str) -> Result<(Spec, Option<Vec<String>>)> {
        let document = json::parse_json(text)?;
        if save::is_save(&document) {
            let (spec, ops) = save::read(&document, &|source| self.load(source, None))?;
            return Ok((spec, Some(ops)));
        }
        Ok((self.load(&document, Some(text))?, None))
    }
}
