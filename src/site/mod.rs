//! Packs self-contained pages from wasm modules and specs.

#[cfg(feature = "compile")]
mod compile;
mod gallery;
mod html;
mod page;

#[cfg(feature = "compile")]
pub use compile::compile_module;
pub(crate) use html::alert_over_page;

use crate::kernel::hash::portable_hash;
use crate::kernel::log::Detail;
use crate::kernel::save;
use crate::scene::Theme;
use crate::{Catalog, Lang, Playthrough, Result, Spec, error};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// A compiled wasm module with its JS bindings. [`include_module!`](crate::include_module) makes one.
#[derive(Clone, Copy)]
pub struct Module {
    #[doc(hidden)]
    pub bindings: &'static str,
    #[doc(hidden)]
    pub wasm: &'static [u8],
}

/// Embeds the module that the build script compiled under this name.
#[macro_export]
macro_rules! include_module {
    ($name:literal) => {
        $crate::site::Module {
            bindings: include_str!(concat!(env!("OUT_DIR"), "/", $name, ".js")),
            wasm: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".wasm")),
        }
    };
}

const EMBED_SCRIPT: &str = include_str!("../../web/bundles/embed.js");

/// Games together with the modules that play them in a browser.
#[derive(Clone, Default)]
pub struct Site {
    pub(crate) catalog: Catalog,
    modules: Vec<Packed>,
    /// The module that runs an author's kernel.
    kernel_module: Option<Packed>,
}

/// A module with the ids of its games. Its wasm is slow to compress, so that is done once.
#[derive(Clone)]
struct Packed {
    ids: Vec<String>,
    module: Module,
    wasm: OnceLock<String>,
}

impl Packed {
    fn wasm(&self) -> &str {
        self.wasm.get_or_init(|| page::pack(self.module.wasm))
    }
}

/// A page to build: its file stem, its spec and the ops that it opens on.
#[derive(Clone)]
pub(crate) struct Entry {
    pub stem: String,
    pub spec: Spec,
    pub ops: Vec<String>,
}

/// A spec of each of some games, by [`name_of`].
pub(crate) type Games = BTreeMap<String, Spec>;

/// What a chapter's elements call a game: its id, or the stem of its kernel's file.
pub(crate) fn name_of(spec: &Spec) -> String {
    let stem = spec.facts().kernel.as_ref().and_then(|file| Some(file.rsplit_once('.')?.0));
    stem.unwrap_or(&spec.facts().id).to_owned()
}

/// A file of a site, by name.
pub(crate) type File = (String, String);

impl Site {
    /// The site with more games, which `module` must export.
    #[must_use]
    pub fn with(self, games: &Catalog, module: Module) -> Self {
        self.with_games(games, Some(module))
    }

    /// Games without a module have every command but no page.
    pub(crate) fn with_games(mut self, games: &Catalog, module: Option<Module>) -> Self {
        let ids = games.shelf.ids().into_iter().map(str::to_owned).collect();
        self.modules.extend(module.map(|module| Packed { ids, module, wasm: OnceLock::new() }));
        self.catalog.extend(games);
        self
    }

    /// The site with games that a spec names by their file.
    #[cfg(feature = "scripts")]
    pub(crate) fn with_kernels(self, register: fn(Catalog) -> Catalog, module: Option<Module>) -> Self {
        let kernel_module = module.map(|module| Packed { ids: Vec::new(), module, wasm: OnceLock::new() });
        Self { catalog: register(self.catalog), kernel_module, ..self }
    }

    /// Differs between programs whose rules may differ.
    pub(crate) fn fingerprint(&self) -> u64 {
        let modules = self.modules.iter().chain(&self.kernel_module).map(|packed| packed.module.wasm);
        portable_hash(&(env!("CARGO_PKG_VERSION"), Vec::from_iter(modules)))
    }

    /// The whole HTML page for a spec.
    pub fn page(&self, spec: &Spec) -> Result<String> {
        self.page_at(&Playthrough::recording(spec, Detail::Silent)?, false)
    }

    pub(crate) fn page_at(&self, opening: &Playthrough, has_gallery: bool) -> Result<String> {
        let own = self.module_of(opening.spec())?;
        let figure = &self.catalog.figure(opening, Lang::En, Theme::Light)?;
        Ok(page::assemble(opening, &page::Parts { module: &own.module, packed: own.wasm(), figure, has_gallery }))
    }

    fn module_of(&self, spec: &Spec) -> Result<&Packed> {
        let id = &spec.facts().id;
        let own = match spec.facts().kernel {
            Some(_) => self.kernel_module.as_ref(),
            None => self.modules.iter().find(|packed| packed.ids.iter().any(|own| own == id)),
        };
        own.ok_or_else(|| {
            error!(
                "这个程序构建时没有启用 pages 特性，做不出 {id} 的页面",
                "this program was built without the `pages` feature, so it has no page for {id}"
            )
        })
    }

    /// The script that defines the elements, and the kernel files that its knobs need for these games.
    fn scripts<'a>(&self, specs: impl Iterator<Item = &'a Spec>) -> Result<Vec<File>> {
        let (mut kernels, mut files) = (Map::new(), BTreeMap::new());
        for spec in specs {
            let own = self.module_of(spec)?;
            let names = if own.ids.is_empty() { &vec![name_of(spec)] } else { &own.ids };
            let stem = &names[0];
            kernels.extend(names.iter().map(|name| (name.clone(), stem.as_str().into())));
            files
                .entry(format!("{stem}.kernel.js"))
                .or_insert_with(|| page::kernel_file(stem, &own.module, own.wasm(), spec));
        }
        let (banner, script) = EMBED_SCRIPT.split_once('\n').expect("a bundle starts with its banner");
        let script = format!("{banner}\n((ASHDECK_KERNELS) => {{ {script}}})({});\n", Value::from(kernels));
        Ok(files.into_iter().chain([("ashdeck.js".to_owned(), script)]).collect())
    }

    /// What a book needs for boards of the games in `pages` and for knobs on those in `kernels`.
    pub(crate) fn book_files(&self, pages: &Games, kernels: &Games) -> Result<Vec<File>> {
        let mut files = self.scripts(kernels.values())?;
        for (stem, spec) in pages {
            files.extend(self.files_of(&Entry { stem: stem.clone(), spec: spec.usual()?, ops: Vec::new() }, false)?);
        }
        Ok(files)
    }

    /// One entry's page, then its static figure in each language.
    pub(crate) fn entry_files(&self, entry: &Entry) -> Result<Vec<File>> {
        self.files_of(entry, true)
    }

    fn files_of(&self, entry: &Entry, has_gallery: bool) -> Result<Vec<File>> {
        let (opening, stem) = (save::replay(&entry.spec, Some(entry.ops.clone()), Detail::Silent)?, &entry.stem);
        Ok(vec![
            (format!("{stem}.html"), self.page_at(&opening, has_gallery)?),
            (format!("{stem}.svg"), self.catalog.figure(&opening, Lang::En, Theme::Light)?),
            (format!("{stem}.zh.svg"), self.catalog.figure(&opening, Lang::Zh, Theme::Light)?),
        ])
    }

    /// Every file of a site: the entries' own, the gallery, the embed element and `build.json`.
    pub(crate) fn files(&self, entries: &[Entry]) -> Result<Vec<File>> {
        let (mut files, mut pages, mut cards) = (Vec::new(), Vec::new(), Vec::new());
        for entry in entries {
            let own = self.entry_files(entry)?;
            let mut game = save::replay(&entry.spec, None, Detail::Silent)?;
            let (id, digest) = (&*entry.spec.facts().id, game.digest().to_string());
            pages.push(json!({"id": id, "file": own[0].0, "size": own[0].1.len(), "digest": digest}));
            files.extend(own);
            // A game under way says more in a thumbnail than an empty board.
            game.seek(game.ops().len() / 2);
            for (lang, theme) in gallery::THUMBNAILS {
                files.push((
                    gallery::thumbnail_name(&entry.stem, lang, theme),
                    self.catalog.figure(&game, lang, theme)?,
                ));
            }
            cards.push(gallery::card(entry));
        }
        let manifest = json!({"version": env!("CARGO_PKG_VERSION"), "pages": pages});
        files.push(("index.html".into(), gallery::page(&cards.concat())));
        files.extend(self.scripts(entries.iter().map(|entry| &entry.spec))?);
        files.push(("build.json".into(), format!("{manifest:#}\n")));
        Ok(files)
    }
}
