//! The one door through which games, studies and commands reach a program or a wasm module.

#[cfg(feature = "cli")]
pub(crate) mod command;

use crate::kernel::json::parse_json;
use crate::kernel::loader::{self, Finder, Loader};
use crate::kernel::log::Detail;
use crate::kernel::save;
use crate::kernel::shelf::{self, Shelf};
use crate::kernel::spec::Origin;
use crate::lab::studies::{self, Study};
use crate::scene::presenter::{self, Presenter, Situation};
use crate::scene::{Theme, View, svg};
use crate::{Info, Lang, Playthrough, Result, Spec};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// Makes a view with a fresh state of its own, one for each page.
type NewPresenter = Arc<dyn Fn() -> Box<dyn Presenter> + Send + Sync + RefUnwindSafe>;

/// Games with their studies and commands. [`Catalog::builtin`] has ours; [`Catalog::with`] adds yours.
///
/// ```
/// # #[cfg(feature = "match3")] {
/// let catalog = ashdeck::Catalog::builtin();
/// let spec = catalog.parse_spec(r#"{"game": "match3", "rules": {"types": 6}}"#)?;
/// let svg = catalog.figure(&ashdeck::Playthrough::new(&spec), ashdeck::Lang::Zh, Default::default())?;
/// assert!(svg.starts_with("<svg"));
/// # }
/// # Ok::<(), ashdeck::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Catalog {
    pub(crate) shelf: Shelf,
    /// In the order of the shelf.
    presenters: Vec<NewPresenter>,
    /// For games that are on no shelf, because a spec names their file.
    kernel_presenter: Option<NewPresenter>,
    studies: Vec<Study>,
    #[cfg(feature = "cli")]
    pub(crate) toolboxes: Vec<Arc<dyn command::Toolbox>>,
}

impl Catalog {
    /// The catalog with one more game.
    #[must_use]
    pub fn with<G: View>(self) -> Self {
        self.with_game(loader::of::<G>(), Arc::new(presenter::of::<G>))
    }

    pub(crate) fn with_game(mut self, loader: Arc<dyn Loader>, presenter: NewPresenter) -> Self {
        self.shelf.loaders.push(loader);
        self.presenters.push(presenter);
        self
    }

    pub(crate) fn with_kernels(mut self, finder: Finder, presenter: NewPresenter) -> Self {
        (self.shelf.kernels, self.kernel_presenter) = (Some(finder), Some(presenter));
        self
    }

    /// The catalog with one more study, beside those that every game has.
    #[must_use]
    pub fn with_study(mut self, study: Study) -> Self {
        self.studies.push(study);
        self
    }

    /// The catalog with more subcommands for [`cli::main`](crate::cli::main).
    #[cfg(feature = "cli")]
    #[must_use]
    pub fn with_commands<C: command::Commands>(mut self) -> Self {
        self.toolboxes.push(Arc::new(command::Declared::<C>(std::marker::PhantomData)));
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn extend(&mut self, other: &Self) {
        self.shelf.loaders.extend_from_slice(&other.shelf.loaders);
        self.presenters.extend_from_slice(&other.presenters);
        self.studies.extend_from_slice(&other.studies);
        self.toolboxes.extend_from_slice(&other.toolboxes);
    }

    /// Each game, in the order added.
    pub fn games(&self) -> Vec<&'static Info> {
        self.shelf.loaders.iter().filter_map(|loader| loader.info()).collect()
    }

    /// The lab's own studies, then those that were added.
    pub(crate) fn studies(&self) -> Vec<Study> {
        [studies::GENERIC, &self.studies].concat()
    }

    pub(crate) fn presenter(&self, spec: &Spec) -> Result<Box<dyn Presenter>> {
        match self.kernel_presenter.as_ref().filter(|_| spec.facts().kernel.is_some()) {
            Some(presenter) => Ok(presenter()),
            None => Ok(self.presenters[self.shelf.place(&spec.facts().id)?]()),
        }
    }

    /// The default spec of a game.
    pub fn spec(&self, id: &str) -> Result<Spec> {
        self.shelf.spec(id)
    }

    /// Reads a spec of any of the games from JSON text.
    pub fn parse_spec(&self, json: &str) -> Result<Spec> {
        self.shelf.load(&parse_json(json)?, Origin { text: Some(json), ..Origin::default() })
    }

    /// Opens what [`Playthrough::save`] or [`Playthrough::link`] made.
    pub fn restore(&self, save: &str) -> Result<Playthrough> {
        let opened = save::read(&shelf::document(save)?, &self.shelf)?;
        save::replay(&opened.spec, opened.ops, Detail::Silent)
    }

    /// A position as SVG, from the same scene as its page.
    pub fn figure(&self, playthrough: &Playthrough, lang: Lang, theme: Theme) -> Result<String> {
        let screen = self.presenter(playthrough.spec())?.draw(playthrough.position(), &Situation::default())?;
        Ok(svg::document(&screen.scene, lang, theme))
    }
}
