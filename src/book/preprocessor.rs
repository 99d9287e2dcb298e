//! The mdBook preprocessor: checks each chapter, makes its elements whole in themselves, and brings their files.
//!
//! mdBook shows a chapter again in `print.html`, and the first one in `index.html`. So nothing that is added may
//! depend on the page's address, and a scenario's name must not reach another chapter.

use super::cache::Cache;
use super::review::{Review, Reviewer};
use super::sources::{Edit, Source, write_if_changed};
use crate::kernel::shelf::document;
use crate::lab::prose::{Kind, ProseContent, markup};
use crate::scene::Theme;
use crate::site::{Games, Site, name_of};
use crate::terminal::files::print;
use crate::terminal::{Context, Verdict};
use crate::{Bench, Lang, Result, Spec, error, text};
use base64::prelude::{BASE64_STANDARD, Engine};
use mdbook_preprocessor::PreprocessorContext;
use std::collections::BTreeSet;
use std::path::Path;

/// In the book's sources, from which mdBook copies it.
const FOLDER: &str = "ashdeck";
/// mdBook's theme sets `path_to_root` on every page.
const SCRIPT: &str = "\n\n<script>globalThis.ashdeckScript ??= document.head.appendChild(\
    Object.assign(document.createElement('script'), { src: path_to_root + 'ashdeck/ashdeck.js' }));</script>\n";

/// The games whose pages a book shows, and those whose kernels it measures with.
#[derive(Default)]
struct Needs {
    pages: Games,
    kernels: Games,
}

fn need(games: &mut Games, spec: &Spec) -> Result<()> {
    let name = name_of(spec);
    if games.entry(name.clone()).or_insert_with(|| spec.clone()).loader.program() == spec.loader.program() {
        return Ok(());
    }
    Err(error!(
        "书里有两个游戏都叫 {name}；请给内核文件改名",
        "two games in the book are called {name}; rename a kernel's file"
    ))
}

/// Reads a book on stdin and writes it to stdout, as mdBook asks.
pub(crate) fn run(site: &Site, context: &Context<'_>, bench: Bench<'_>) -> Result<Verdict> {
    let (mdbook, mut book) = mdbook_preprocessor::parse_input(std::io::stdin()).map_err(|cause| {
        error!(
            "这个命令由 mdBook 0.5 或更新的版本调用：{cause:#}",
            "this command is for mdBook 0.5 or later to run: {cause:#}"
        )
    })?;
    let (root, folder) = (&mdbook.root, mdbook.root.join(&mdbook.config.book.src));
    let mut sources = Vec::new();
    book.for_each_chapter_mut(|chapter| {
        let path = folder.join(chapter.source_path.as_ref().or(chapter.path.as_ref()).expect("it is no draft"));
        sources.push(Source { path, text: chapter.content.clone(), book: root.canonicalize().unwrap_or_default() });
    });
    sources.iter().try_for_each(check_includes)?;

    let (mut cache, mut reviewer) = (Cache::load(root, site.fingerprint()), Reviewer::new(context, bench));
    reviewer.known = std::mem::take(&mut cache.contents);
    let reviews = reviewer.review_all(sources)?;
    let (mut needs, mut chapters) = (Needs::default(), Vec::new());
    for (number, review) in reviews.iter().enumerate() {
        chapters.push(complete(review, number, &mut reviewer, context, &mut needs)?);
    }
    if mdbook.renderer == "html" {
        cache.brought = bring(site, needs, &mdbook, &folder.join(FOLDER), &cache.brought)?;
    }
    let (measured, all) = (reviewer.measured, reviewer.used.len());
    cache.contents = reviewer.used;
    cache.store(root)?;
    context
        .say(&text!("ashdeck：{all} 个元素，本次测量 {measured} 个", "ashdeck: measured {measured} of {all} elements"));

    let faults: Vec<_> = reviews.iter().flat_map(|review| &review.faults).collect();
    if !faults.is_empty() {
        faults.iter().for_each(|fault| context.say(&fault.message));
        context
            .say(&text!("`ashdeck check --update` 会改写过时的数值", "`ashdeck check --update` rewrites stale values"));
        return Ok(Verdict::Failed);
    }
    let mut chapters = chapters.into_iter();
    if mdbook.renderer == "html" {
        book.for_each_chapter_mut(|chapter| chapter.content = chapters.next().expect("each chapter has been read"));
    }
    print(&serde_json::json!(book).to_string()).map(|()| Verdict::Passed)
}

/// mdBook runs this preprocessor before its own, so the elements of an included file would pass unchecked.
fn check_includes(source: &Source) -> Result<()> {
    for (offset, directive) in source.text.match_indices("{{#include ") {
        let name = source.text[offset + directive.len()..].trim_start().split([':', '}', ' ']).next().unwrap_or("");
        let has_elements = std::fs::read_to_string(source.beside(name)).is_ok_and(|text| text.contains("<ashdeck-"));
        if has_elements && !source.text[..offset].ends_with('\\') {
            return Err(error!(
                "{name} 里有元素；请在 [preprocessor.ashdeck] 下加上 after = [\"links\"]，它们才会被检查",
                "{name} has elements; add after = [\"links\"] under [preprocessor.ashdeck], so that they are checked"
            )
            .at(&source.place(offset)));
        }
    }
    Ok(())
}

/// The chapter with its files, language and number in each element, a still figure in each board, and the script.
fn complete(
    review: &Review,
    number: usize,
    reviewer: &mut Reviewer<'_>,
    context: &Context<'_>,
    needs: &mut Needs,
) -> Result<String> {
    let (chapter, mut edits) = (&review.chapter, Vec::<Edit>::new());
    for (element, content) in chapter.elements.iter().zip(&review.contents) {
        let request = &element.request;
        let mut attributes =
            if request.kind == Kind::Scenario { &request.scenario } else { &request.attributes }.clone();
        if attributes.contains_key("base") {
            continue;
        }
        let spec = reviewer.measurer.spec(request)?;
        for key in ["spec", "variants"] {
            if let Some((value, mut json)) =
                attributes.get_mut(key).and_then(|value| document(value).ok().map(|json| (value, json)))
            {
                if let Some((named, file)) = json.get_mut("kernel").zip(spec.facts().kernel.as_deref()) {
                    *named = file.into();
                }
                *value = json.to_string();
            }
        }
        if spec.facts().kernel.is_none() && (attributes.contains_key("spec") || attributes.contains_key("link")) {
            attributes.insert("game".to_owned(), name_of(&spec));
        }
        attributes.extend([("lang".to_owned(), request.lang.clone()), ("data-chapter".to_owned(), number.to_string())]);
        let mut figure = String::new();
        match content {
            Some(ProseContent::Number { detail, .. }) => {
                _ = attributes.insert("data-detail".to_owned(), detail.clone())
            }
            Some(ProseContent::Board { save }) if element.image.is_none() && element.content.text.is_empty() => {
                let (game, lang) = (context.catalog.restore(save)?, Lang::from_tag(&request.lang));
                let svg = BASE64_STANDARD.encode(context.catalog.figure(&game, lang, Theme::Light)?);
                let (address, title) = (format!("data:image/svg+xml;base64,{svg}"), game.spec().title());
                figure = markup::start_tag("img", [("src", &*address), ("alt", title.get(lang))]);
            }
            _ => {}
        }
        if request.kind == Kind::Prototype {
            need(&mut needs.pages, &spec)?;
        }
        if request.kind == Kind::Knob || !request.knobs.is_empty() {
            need(&mut needs.kernels, &spec)?;
        }
        let tag = markup::start_tag(request.kind.tag(), markup::pairs(&attributes));
        let rest = &chapter.source.text[element.start_tag.end..];
        // A tag alone on its line starts a block of HTML, and must stay alone.
        let is_alone = rest.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
        let inside = if is_alone && !figure.is_empty() {
            chapter.source.line_break_at(element.start_tag.start)
        } else {
            String::new()
        };
        edits.push((element.start_tag.clone(), tag + &inside + &figure));
    }
    Ok(chapter.source.edited(edits) + if chapter.elements.is_empty() { "" } else { SCRIPT })
}

/// Puts the files in the book's sources, takes away those of the last build that are no longer used, and names them.
fn bring(
    site: &Site,
    mut needs: Needs,
    mdbook: &PreprocessorContext,
    folder: &Path,
    before: &BTreeSet<String>,
) -> Result<BTreeSet<String>> {
    // `mdbook serve` would rebuild on seeing a new file, so it gets every file before it starts to watch.
    if mdbook.config.contains_key("output.html.live-reload-endpoint") {
        needs.pages.append(&mut needs.kernels);
        for id in site.catalog.shelf.ids() {
            needs.pages.entry(id.to_owned()).or_insert(site.catalog.spec(id)?);
        }
        needs.kernels.clone_from(&needs.pages);
    }
    let files = site.book_files(&needs.pages, &needs.kernels)?;
    for (name, contents) in &files {
        write_if_changed(&folder.join(name), contents.as_bytes())?;
    }
    let brought: BTreeSet<String> = files.into_iter().map(|(name, _)| name).collect();
    for unused in before.difference(&brought).filter_map(|name| Path::new(name).file_name()) {
        // One that is already gone is as good as removed.
        _ = std::fs::remove_file(folder.join(unused));
    }
    Ok(brought)
}
