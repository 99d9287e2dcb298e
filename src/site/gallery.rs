//! `index.html`: a card with a thumbnail for each page.

use super::{Entry, html};
use crate::kernel::spec::Origin;
use crate::scene::Theme;
use crate::scene::svg::escape;
use crate::{Lang, Preset, Spec, Text};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

pub(super) const THUMBNAILS: [(Lang, Theme); 4] =
    [(Lang::Zh, Theme::Light), (Lang::Zh, Theme::Dark), (Lang::En, Theme::Light), (Lang::En, Theme::Dark)];

pub(super) fn thumbnail_name(stem: &str, lang: Lang, theme: Theme) -> String {
    format!("thumbnails/{stem}.{}.{}.svg", ["zh", "en"][lang as usize], ["light", "dark"][theme as usize])
}

/// A file name as a relative URL.
fn url(name: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/');
    utf8_percent_encode(name, RESERVED).to_string()
}

/// The preset to open in place of a default spec that makes a poor first game.
fn first_game(entry: &Entry) -> Option<Preset> {
    let default = Spec::load(&entry.spec.loader, &json!({}), Origin::default()).ok()?;
    let is_default = entry.ops.is_empty() && default.json() == entry.spec.json();
    entry.spec.presets().into_iter().find(|preset| is_default && preset.is_first_game)
}

pub(super) fn card(entry: &Entry) -> String {
    let preset = first_game(entry).map(|preset| format!("&amp;preset={}", url(preset.name()))).unwrap_or_default();
    let (title, summary, page) =
        (entry.spec.title(), &entry.spec.facts().summary, url(&format!("{}.html", entry.stem)));
    let link = |(lang, tag): (Lang, &str)| {
        let [light, dark] = [Theme::Light, Theme::Dark].map(|theme| url(&thumbnail_name(&entry.stem, lang, theme)));
        let [title, summary] = [&title, summary].map(|text: &Text| escape(text.get(lang)));
        format!(
            "<a lang=\"{tag}\" href=\"{page}?lang={tag}{preset}\"><img class=\"light\" src=\"{light}\" alt=\"\" loading=\"lazy\">\
             <img class=\"dark\" src=\"{dark}\" alt=\"\" loading=\"lazy\"><h2>{title}</h2><p>{summary}</p></a>"
        )
    };
    format!("<li>{}</li>\n", [(Lang::Zh, "zh"), (Lang::En, "en")].map(link).concat())
}

pub(super) fn page(cards: &str) -> String {
    let styles = html::palette() + include_str!("../../www/gallery.css");
    html::fill(
        include_str!("../../www/gallery.html"),
        &[("styles", &styles), ("cards", cards), ("script", include_str!("../../web/bundles/gallery.js"))],
    )
}
