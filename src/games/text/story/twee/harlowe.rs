//! Harlowe's markup: `(macro: …)`, `[hooks]` and `` `verbatim text` ``.

use super::code::{self, Target};
use super::format::Format;
use super::markup::Reader;
use crate::kernel::error::excerpt;
use std::collections::BTreeMap;
use std::ops::Range;

struct Hook<'t> {
    name: Option<&'t str>,
    /// Where its prose starts.
    start: usize,
    /// How many links were open round it.
    outer_links: usize,
}

/// The hooks of one passage.
#[derive(Default)]
pub(super) struct Hooks<'t> {
    open: Vec<Hook<'t>>,
    /// Where the prose of each named one lies, since `(click: ?name)` makes that a link.
    named: BTreeMap<&'t str, Range<usize>>,
}

struct Call<'t> {
    name: &'t str,
    /// All between the colon and the closing parenthesis.
    code: &'t str,
    arguments: Vec<&'t str>,
}

fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_$".contains(byte)).count())
}

/// A hook's name in a tag such as `|name>` or `<name|`, and what follows.
fn name_tag<'t>(text: &'t str, open: &[char], close: &[char]) -> Option<(&'t str, &'t str)> {
    let (name, rest) = split_name(text.strip_prefix(open)?);
    Some((name, rest.strip_prefix(close).filter(|_| !name.is_empty())?))
}

fn starts_hook(text: &str) -> bool {
    text.starts_with('[') && (!text.starts_with("[[") || text.starts_with("[[["))
}

impl Reader<'_> {
    /// Reads any Harlowe at the start of `text`, and returns what follows it.
    pub(super) fn harlowe<'t>(&mut self, text: &'t str, hooks: &mut Hooks<'t>) -> Option<&'t str> {
        let is_stated = self.library.format == Format::Harlowe;
        match text.as_bytes()[0] {
            b'(' => self.macro_chain(text, hooks),
            b'`' => {
                let (verbatim, rest) = self.seek("`", || {
                    let inside = text.trim_start_matches('`');
                    inside.split_once(&text[..text.len() - inside.len()])
                })?;
                self.write(verbatim);
                Some(rest)
            }
            b'|' => {
                let (name, rest) = name_tag(text, &['|'], &['>', ')']).filter(|(_, rest)| starts_hook(rest))?;
                Some(self.open_hook(rest, Some(name), self.clicked.len(), hooks))
            }
            b'[' if is_stated => Some(self.open_hook(text, None, self.clicked.len(), hooks)),
            b']' => {
                let Hook { name, start, outer_links } = hooks.open.pop()?;
                let tag = name_tag(&text[1..], &['<', '('], &['|']);
                hooks.named.extend(name.or(tag.map(|(name, _)| name)).map(|name| (name, start..self.body.text.len())));
                self.clicked.truncate(outer_links);
                Some(tag.map_or(&text[1..], |(_, rest)| rest))
            }
            b'{' | b'}' if is_stated => Some(&text[1..]),
            _ => None,
        }
    }

    fn open_hook<'t>(
        &mut self,
        text: &'t str,
        name: Option<&'t str>,
        outer_links: usize,
        hooks: &mut Hooks<'t>,
    ) -> &'t str {
        // `[==` runs to the end of the passage, or of the hook that it is in.
        if !text.starts_with("[=") {
            hooks.open.push(Hook { name, start: self.body.text.len(), outer_links });
        }
        text[1..].trim_start_matches('=')
    }

    fn call<'t>(&mut self, text: &'t str) -> Option<(Call<'t>, &'t str)> {
        let (name, rest) = split_name(text.strip_prefix('(')?);
        let inside = rest.strip_prefix(':').filter(|inside| !inside.starts_with('/'))?;
        // In a story that names no format, `(Hint: try the [[Cellar]].)` is more likely prose.
        let is_stated = self.library.format == Format::Harlowe;
        if !name.starts_with(|first: char| first.is_ascii_lowercase() || is_stated && !first.is_ascii_digit()) {
            return None;
        }
        self.seek("(", || {
            let (arguments, rest) = code::arguments(inside, ")")?;
            let code = &inside[..inside.len() - rest.len() - 1];
            let has_link = code::tokens(code).any(|token| code[token.at..].starts_with("[["));
            (is_stated || !has_link).then_some((Call { name, code, arguments }, rest))
        })
    }

    /// Reads macros that are joined to each other, and opens the hook that they are attached to.
    fn macro_chain<'t>(&mut self, text: &'t str, hooks: &mut Hooks<'t>) -> Option<&'t str> {
        let (outer_links, mut is_verbatim) = (self.clicked.len(), false);
        let (mut call, mut rest) = self.call(text)?;
        loop {
            is_verbatim |= matches!(call.name, "verbatim" | "v6m");
            self.note_macro(format!("({}:)", call.name));
            self.follow(&call, hooks);
            // Harlowe attaches across white space. That matters here only after a link, so elsewhere it is kept.
            let gap: &[char] = if self.clicked.len() > outer_links { &[' ', '\t', '\n', '+'] } else { &[' ', '+'] };
            let next = rest.trim_start_matches(gap);
            let is_joined = self.clicked.len() > outer_links || rest[..rest.len() - next.len()].contains('+');
            let tag = name_tag(next, &['|'], &['>', ')']);
            let hook = tag.map_or(next, |(_, hook)| hook);
            if is_verbatim && let Some(after) = self.verbatim_hook(hook) {
                rest = after;
            } else if starts_hook(hook) {
                return Some(self.open_hook(hook, tag.map(|(name, _)| name), outer_links, hooks));
            } else if let Some(joined) = is_joined.then(|| self.call(next)).flatten() {
                (call, rest) = joined;
                continue;
            }
            self.clicked.truncate(outer_links);
            return Some(rest);
        }
    }

    fn verbatim_hook<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (inside, mut depth) = (text.strip_prefix('[')?, 1);
        let end = self.seek("(verbatim:)", || {
            inside.bytes().position(|byte| {
                depth += i32::from(byte == b'[') - i32::from(byte == b']');
                depth == 0
            })
        })?;
        self.write(&inside[..end]);
        Some(&inside[end + 1..])
    }

    /// The words that a macro's first argument stands for: a string, or the prose of a named hook.
    fn link_words(&self, call: &Call<'_>, hooks: &Hooks<'_>) -> String {
        let first = call.arguments.first().copied().unwrap_or("");
        match first.strip_prefix('?') {
            Some(name) => excerpt(hooks.named.get(name).and_then(|at| self.body.text.get(at.clone())).unwrap_or(name)),
            None => self.words(first),
        }
    }

    /// Does what a macro does to the prose and the links.
    fn follow(&mut self, call: &Call<'_>, hooks: &Hooks<'_>) {
        let name = call.name.to_ascii_lowercase().replace(['-', '_'], "");
        let argument = |index: usize| call.arguments.get(index).copied();
        let words = |reader: &Self| reader.link_words(call, hooks);
        let hidden = || vec![Target::Hidden(format!("({}:{})", call.name, call.code))];
        match name.as_str() {
            "goto" | "redirect" => self.link(None, self.evaluate(call.code)),
            "undo" => self.link(None, vec![Target::Back]),
            "restart" | "reload" => self.link(None, vec![Target::Restart]),
            "display" => self.include(self.evaluate(call.code)),
            "print" => self.print(call.code),
            "verbatimprint" | "v6mprint" => self.write(&code::literal(call.code).unwrap_or_default()),
            "linkgoto" | "linkrevealgoto" => {
                // A last argument may be a changer that styles the link.
                let is_changer = |code: &&str| code.starts_with("(text-") || code.starts_with("(t8n");
                let target = argument(1).filter(|code| !is_changer(code)).or(argument(0)).unwrap_or("");
                self.shown_link(&words(self), self.evaluate(target));
            }
            "clickgoto" | "mouseovergoto" | "mouseoutgoto" => {
                self.link(Some(&words(self)), self.evaluate(argument(1).unwrap_or("")));
            }
            "linkundo" => self.shown_link(&words(self), vec![Target::Back]),
            "clickundo" | "mouseoverundo" | "mouseoutundo" => self.link(Some(&words(self)), vec![Target::Back]),
            "linkstorylet" => self.link(None, hidden()),
            "link" | "linkreplace" | "linkreveal" | "linkappend" | "linkrepeat" | "linkrerun" => {
                self.shown_link(&words(self), Vec::new());
                self.clicked.push(words(self));
                self.needs_space = true;
            }
            "linkshow" => self.write(&words(self)),
            "else" | "elseif" => self.needs_space = true,
            // Conditions name passages only to ask about them.
            "if" | "unless" | "storylet" => {}
            _ if name.starts_with("click") || name.starts_with("mouseo") => self.clicked.push(words(self)),
            "set" | "put" | "move" => {
                self.body.hides_links |= code::holds_link(call.code);
                if call.code.contains("(passage:") {
                    self.note_names(call.code);
                }
            }
            _ if code::holds_link(call.code) => self.link(None, hidden()),
            _ => self.note_names(call.code),
        }
    }
}
