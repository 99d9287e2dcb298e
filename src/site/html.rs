//! Safe ways to put text into HTML.

use crate::scene::palette::PALETTE;
use crate::scene::svg::escape;
use crate::scene::{FONT, Theme};

/// Replaces each `{{name}}` in one pass, so that nothing in a value is read as a placeholder.
pub(super) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split("{{");
    let mut filled = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").expect("a placeholder is closed");
        filled += values.iter().find(|value| value.0 == name).expect("every placeholder has a value").1;
        filled += rest;
    }
    filled
}

/// JSON that cannot end or confuse the `<script>` element around it.
pub(super) fn script_json(json: &str) -> String {
    json.replace('<', "\\u003c")
}

/// The palette as CSS variables.
pub(super) fn palette() -> String {
    let variables =
        |theme: Theme| PALETTE.iter().map(|(ink, name, _)| format!("--{name}:{};", ink.css(theme))).collect::<String>();
    let (light, dark) = (variables(Theme::Light), variables(Theme::Dark) + "color-scheme:dark");
    format!(
        ":root{{{light}--font:{FONT};color-scheme:light}}:root[data-theme=dark]{{{dark}}}\
         @media(prefers-color-scheme:dark){{:root:not([data-theme]){{{dark}}}}}"
    )
}

/// A message that lies over the top of a page.
pub(crate) fn alert_over_page(message: &str) -> String {
    let style = "position:fixed;inset:0 0 auto;z-index:99;margin:0;padding:1rem 1.5rem;border-bottom:3px solid var(--red);\
                 background:var(--surface);box-shadow:0 4px 24px #0004;white-space:pre-wrap;overflow-wrap:anywhere";
    format!("<p role=\"alert\" data-transient style=\"{style}\">{}</p>", escape(message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_never_read_as_markup_or_placeholders() {
        assert_eq!(fill("{{a}}|{{b}}", &[("a", "{{b}}$&"), ("b", "2")]), "{{b}}$&|2");
        assert_eq!(script_json(r#""</script><!--""#), r#""\u003c/script>\u003c!--""#);
    }
}
