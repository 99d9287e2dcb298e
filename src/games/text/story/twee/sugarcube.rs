//! SugarCube's markup: `<<macros>>`, links with setters, image links and verbatim text.

use super::code::{self, Target};
use super::markup::{Reader, split_link};

/// `[[words|target][setter]]` or `[img[words|picture][target][setter]]`.
struct Brackets<'t> {
    words: Option<&'t str>,
    /// A picture need not be a link.
    target: Option<&'t str>,
    has_setter: bool,
    is_picture: bool,
}

enum Argument<'t> {
    Brackets(Brackets<'t>),
    Expression(String),
}

/// Reads bracketed markup at the start of `text`. A part may hold brackets of its own, as in `[[Go|$ways[0]]]`.
fn brackets(text: &str) -> Option<(Brackets<'_>, &str)> {
    const DEEPEST: u32 = 8;
    let picture = ["[img", "[<img", "[>img"].iter().find_map(|open| text.strip_prefix(open));
    let inside = picture.or(text.strip_prefix('[')).filter(|inside| !inside.starts_with("[["))?;
    let (mut parts, mut start, mut depth) = (Vec::<&str>::new(), 0, 0);
    for (at, letter) in inside.char_indices() {
        match (letter, depth) {
            ('\n', _) | ('[', DEEPEST) => return None,
            ('[', 0) => (start, depth) = (at + 1, 1),
            ('[', _) => depth += 1,
            (']', 0) => {
                let (words, first) = split_link(parts.first()?);
                let target = if picture.is_some() { parts.get(1).copied() } else { Some(first) };
                let has_setter = parts.len() > 1 + usize::from(picture.is_some());
                return Some((
                    Brackets { words, target, has_setter, is_picture: picture.is_some() },
                    &inside[at + 1..],
                ));
            }
            (']', _) => {
                depth -= 1;
                parts.extend((depth == 0).then(|| &inside[start..at]));
            }
            (_, 0) => return None,
            _ => {}
        }
    }
    None
}

/// Splits a macro's arguments. A bare word is a string, and backquotes hold an expression.
fn arguments(mut code: &str) -> Vec<Argument<'_>> {
    /// No macro that makes links takes more.
    const MOST: usize = 256;
    let mut found = Vec::new();
    while !code.trim_start().is_empty() && found.len() < MOST {
        code = code.trim_start();
        if let Some((markup, rest)) = brackets(code) {
            found.push(Argument::Brackets(markup));
            code = rest;
            continue;
        }
        let quoted = code::tokens(code).next().map(|token| token.text).filter(|text| code::literal(text).is_some());
        let gap = || code::tokens(code).find(|token| token.text.trim().is_empty()).map_or(code.len(), |gap| gap.at);
        let (word, rest) = code.split_at(quoted.map_or_else(gap, str::len));
        found.push(Argument::Expression(match word.strip_prefix('`').and_then(|word| word.strip_suffix('`')) {
            Some(expression) => expression.trim().to_owned(),
            None if code::is_expression(word) => word.to_owned(),
            None => format!("\"{word}\""),
        }));
        code = rest;
    }
    found
}

/// The name and the body of each widget that a passage defines.
pub(super) fn widgets(source: &str) -> impl Iterator<Item = (String, &str)> {
    source.split("<<widget ").skip(1).filter_map(|definition| {
        let (head, rest) = definition.split_once(">>")?;
        let name = head.split_whitespace().next()?.trim_matches(['"', '\'']);
        Some((name.to_owned(), rest.split_once("<</widget>>")?.0))
    })
}

/// Macros whose contents run when their words are clicked.
const CLICKED: [&str; 6] = ["link", "button", "click", "linkappend", "linkprepend", "linkreplace"];

/// SugarCube's other macros, none of which leads anywhere.
const INERT: &str = "if switch for break continue capture unset remember forget nobr silent silently type do redo done \
    checkbox cycle listbox option optionsfrom radiobutton textarea addclass append copy prepend remove removeclass \
    replace toggleclass audio cacheaudio createaudiogroup createplaylist track masteraudio playlist removeaudiogroup \
    removeplaylist setplaylist stopallaudio waitforaudio repeat stop timed next script widget";

impl Reader<'_> {
    /// Reads any SugarCube at the start of `text`, and returns what follows it.
    pub(super) fn sugarcube<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        if let Some((markup, rest)) = brackets(text) {
            let (words, targets) = self.bracket_link(&markup);
            if markup.has_setter {
                self.note_macro("[[…][setter]]".to_owned());
            }
            match words.as_deref() {
                Some(words) if !markup.is_picture => self.shown_link(words, targets),
                words => self.link(words, targets),
            }
            return Some(rest);
        }
        for (open, close) in [("\"\"\"", "\"\"\""), ("<nowiki>", "</nowiki>"), ("{{{", "}}}"), ("<html>", "</html>")] {
            if let Some((verbatim, rest)) = self.enclosed(text, open, close) {
                self.write(verbatim);
                return Some(rest);
            }
        }
        let inside = text.strip_prefix("<<")?;
        let is_name = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let length = match inside.chars().next()? {
            '=' | '-' => 1,
            first if first.is_ascii_alphabetic() || first == '/' => 1 + inside[1..].find(|next| !is_name(next))?,
            _ => return None,
        };
        let (name, code) = inside.split_at(length);
        // A string may hold `>>`, but no line break: a quote that seems to is a stray one.
        let outside_strings = self.seek("<<\"", || {
            let mut tokens = code::tokens(code).take_while(|token| token.text == "\n" || !token.text.contains('\n'));
            tokens.find(|token| code[token.at..].starts_with(">>")).map(|token| token.at)
        });
        let end = outside_strings.or_else(|| self.seek("<<", || code.find(">>")))?;
        let (code, rest) = (code[..end].trim(), &code[end + 2..]);
        if let Some(closed) = name.strip_prefix('/').or(name.strip_prefix("end")) {
            if CLICKED.contains(&closed) {
                self.clicked.pop();
            }
            if name.starts_with('/') || CLICKED.contains(&closed) {
                return Some(rest);
            }
        }
        self.note_macro(format!("<<{name}>>"));
        if let "script" | "widget" = name
            && let Some((inside, rest)) = self.seek("<<script", || rest.split_once(&format!("<</{name}>>")))
        {
            self.script(if name == "script" { inside } else { "" });
            return Some(rest);
        }
        self.follow_macro(name, code);
        Some(rest)
    }

    fn bracket_link(&self, markup: &Brackets<'_>) -> (Option<String>, Vec<Target>) {
        let words = markup.words.or(markup.target.filter(|_| !markup.is_picture));
        // Words in quotes are an expression only where the target is one too; otherwise they are speech.
        let is_code = markup.target.is_some_and(|target| code::is_expression(target.trim()));
        let words = words.map(|words| if is_code { self.words(words) } else { words.to_owned() });
        (words, markup.target.map_or(Vec::new(), |target| self.resolve(target)))
    }

    /// The words and the targets that one argument gives, where it names a passage.
    fn destination(&self, argument: &Argument<'_>) -> (Option<String>, Vec<Target>) {
        match argument {
            Argument::Brackets(markup) => self.bracket_link(markup),
            Argument::Expression(code) => (Some(self.words(code)), self.evaluate(code)),
        }
    }

    /// The words and the targets of a macro that takes link markup, or else words and then perhaps a passage.
    fn worded_link(&self, given: &[Argument<'_>]) -> (Option<String>, Vec<Target>) {
        match given {
            [Argument::Brackets(markup), ..] => self.bracket_link(markup),
            [Argument::Expression(words), rest @ ..] => {
                let is_option = |code: &str| rest.len() > 1 && matches!(code, "\"class\"" | "\"id\"");
                let passage =
                    rest.first().filter(|next| !matches!(next, Argument::Expression(code) if is_option(code)));
                (Some(self.words(words)), passage.map_or(Vec::new(), |passage| self.destination(passage).1))
            }
            [] => (None, Vec::new()),
        }
    }

    /// Where `<<goto>>` or `<<include>>` leads.
    fn sole_destination(&self, code: &str, given: &[Argument<'_>]) -> Vec<Target> {
        match given {
            [_, Argument::Expression(next), ..] if next == "\"+\"" => self.evaluate(code),
            [Argument::Expression(first), _, ..] if first.contains('(') && code::literal(first).is_none() => {
                self.evaluate(code)
            }
            _ => given.first().map_or(Vec::new(), |first| self.destination(first).1),
        }
    }

    /// Does what a macro does to the prose and the links.
    fn follow_macro(&mut self, name: &str, code: &str) {
        let given = arguments(code);
        match name {
            _ if self.library.widgets.contains_key(name) => self.widget(name, &given),
            "goto" => self.link(None, self.sole_destination(code, &given)),
            "include" | "display" => self.include(self.sole_destination(code, &given)),
            "print" | "=" | "-" => self.print(code),
            "return" | "back" => {
                let (words, mut targets) = self.worded_link(&given);
                if targets.is_empty() {
                    targets.push(if name == "back" { Target::Back } else { Target::Previous });
                }
                self.shown_link(&words.unwrap_or_default(), targets);
            }
            _ if CLICKED.contains(&name) => {
                let (words, targets) = self.worded_link(&given);
                let words = words.unwrap_or_default();
                // The second argument of `<<linkreplace>>` and its kin is a transition.
                let leads_on = matches!(name, "link" | "button" | "click");
                self.shown_link(&words, if leads_on { targets } else { Vec::new() });
                self.clicked.push(words);
                self.needs_space = true;
            }
            "choice" => {
                let Some((words, targets)) = given.first().map(|first| self.destination(first)) else { return };
                let words = given.get(1).map_or(words, |second| self.destination(second).0);
                self.shown_link(&words.unwrap_or_default(), targets);
            }
            "actions" => {
                for action in &given {
                    let (words, targets) = self.destination(action);
                    self.link(words.as_deref(), targets);
                }
            }
            "textbox" | "numberbox" => {
                let mut passages = given.iter().skip(2).map(|passage| self.destination(passage));
                let passage = passages.find(|(words, _)| words.as_deref() != Some("autofocus"));
                self.link(None, passage.map_or(Vec::new(), |(_, targets)| targets));
            }
            "else" | "elseif" | "case" | "default" => self.needs_space = true,
            "set" | "run" => {
                self.body.hides_links |= code::literals(code).any(|text| code::holds_link(&text));
                if code.contains('(') {
                    self.script(code);
                }
            }
            _ if INERT.split_whitespace().any(|own| own == name.strip_prefix("end").unwrap_or(name)) => {}
            _ => self.custom_macro(name, code),
        }
    }

    /// A macro from the story's script, or from a file that is not here.
    fn custom_macro(&mut self, name: &str, code: &str) {
        let library = self.library;
        let is_defined = library.script_words.contains(name);
        let names_a_passage = || code::literals(code).any(|word| library.index(&word).is_some());
        if code::holds_link(code) || if is_defined { library.script_jumps } else { names_a_passage() } {
            self.link(None, vec![Target::Hidden(format!("<<{name}>>"))]);
        }
        self.body.hides_links |= !is_defined;
        self.note_names(code);
    }

    /// Takes the links of a widget. Its prose is mostly variables, and is left out.
    fn widget(&mut self, name: &str, given: &[Argument<'_>]) {
        let expression = |argument: &Argument<'_>| match argument {
            Argument::Expression(code) => self.argument(code),
            Argument::Brackets(markup) => format!("\"{}\"", markup.target.unwrap_or("")),
        };
        let expressions: Vec<String> = given.iter().map(expression).collect();
        if self.called.insert((name.to_owned(), expressions.clone(), self.clicked.last().cloned())) {
            let prose = self.body.text.len();
            self.insert(self.library.widgets[name], None, expressions);
            self.body.text.truncate(prose);
        }
    }
}
