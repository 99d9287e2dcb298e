//! `index.html`: a card with a thumbnail for each page.

use super::{Entry, html};
use crate::scene::Theme;
use crate::scene::svg::escape;
use crate::{Lang, Text};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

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

pub(super) fn card(entry: &Entry) -> String {
    let (title, summary, page) =
        (entry.spec.title(), &entry.spec.facts().summary, url(&format!("{}.html", entry.stem)));
    let link = |(lang, tag): (Lang, &str)| {
        let [light, dark] = [Theme::Light, Theme::Dark].map(|theme| url(&thumbnail_name(&entry.stem, lang, theme)));
        let [title, summary] = [&title, summary].map(|text: &Text| escape(text.get(lang)));
        format!(
            "<a lang=\"{tag}\" href=\"{page}?lang={tag}\"><picture><source srcset=\"{dark}\" media=\"(prefers-color-scheme: dark)\">\
             <img src=\"{light}\" alt=\"\" loading=\"lazy\"></picture><h2>{title}</h2><p>{summary}</p></a>"
        )
    };
    format!("<li>{}</li>\n", [(Lang::Zh, "zh"), (Lang::En, "en")].map(link).concat())
}

pub(super) fn page(cards: &str) -> String {
    let styles = html::palette() + &html::minified(include_str!("../../www/gallery.css"));
    html::fill(include_str!("../../www/gallery.html"), &[("styles", &styles), ("cards", cards)])
}
