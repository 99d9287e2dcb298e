//! Reads one passage's links and macros, in the markup of Harlowe, SugarCube and Snowman.

pub(super) struct Link {
    pub label: String,
    pub target: String,
}

#[derive(Default)]
pub(super) struct Body {
    /// The prose, with each link's label in its place and without macros.
    pub text: String,
    pub links: Vec<Link>,
    /// Each macro met, written as its format writes it.
    pub macros: Vec<String>,
    /// Harlowe hooks that are open, whose brackets are no part of the prose.
    hooks: u32,
    /// Kinds of markup found unclosed. They are not sought again, which keeps reading linear.
    unclosed: Vec<&'static str>,
}

/// Macros whose last argument names the passage that they lead to, and how many arguments that takes.
const LINKING_MACROS: [(&str, usize); 7] = [
    ("goto", 1),
    ("go-to", 1),
    ("redirect", 1),
    ("link-goto", 1),
    ("link-reveal-goto", 1),
    ("click-goto", 2),
    ("button", 2),
];

fn macro_name(text: &str) -> &str {
    let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).count();
    &text[..length]
}

/// The arguments, if all of them are plain strings.
fn literal_arguments(mut arguments: &str) -> Option<Vec<&str>> {
    let mut strings = Vec::new();
    loop {
        arguments = arguments.trim_start_matches([' ', ',', '\n', '\r', '\t']);
        let Some(quote) = arguments.chars().next() else { return Some(strings) };
        let (string, rest) = arguments.strip_prefix(['"', '\''])?.split_once(quote)?;
        strings.push(string);
        arguments = rest;
    }
}

/// Where the parenthesis that is open before `text` closes, looking past strings.
fn closing_parenthesis(text: &str) -> Option<usize> {
    let (mut depth, mut quote, mut previous) = (1, None, b' ');
    for (index, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (Some(open), _) if byte == open && previous != b'\\' => quote = None,
            // In `$bag's length` the apostrophe opens no string.
            (None, b'\'') if previous.is_ascii_alphanumeric() || previous == b')' => {}
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'(') => depth += 1,
            (None, b')') if depth == 1 => return Some(index),
            (None, b')') => depth -= 1,
            _ => {}
        }
        previous = byte;
    }
    None
}

impl Body {
    /// What lies between `open` at the start of `text` and the next `close`, and what follows.
    fn enclosed<'a>(&mut self, text: &'a str, open: &'static str, close: &str) -> Option<(&'a str, &'a str)> {
        let inside = text.strip_prefix(open).filter(|_| !self.unclosed.contains(&open))?;
        let parts = inside.split_once(close);
        if parts.is_none() {
            self.unclosed.push(open);
        }
        parts
    }

    fn add_link(&mut self, label: &str, target: &str) {
        if !target.contains("://") {
            self.links.push(Link { label: label.trim().to_owned(), target: target.trim().to_owned() });
        }
    }

    /// Reads the inside of `[[…]]`, and returns the label.
    fn bracket_link<'a>(&mut self, inside: &'a str) -> &'a str {
        let link = inside.split_once("][").map_or(inside, |(link, _setter)| {
            self.macros.push("[[…][setter]]".to_owned());
            link
        });
        let (label, target) = (link.rsplit_once("->"))
            .or_else(|| link.split_once("<-").map(|(target, label)| (label, target)))
            .or_else(|| link.rsplit_once("|"))
            .unwrap_or((link, link));
        self.add_link(label, target);
        label
    }

    /// Keeps the link in a macro that names its passage outright.
    fn macro_link(&mut self, name: &str, arguments: &str, least: Option<usize>) {
        let least = least
            .or_else(|| LINKING_MACROS.iter().find(|known| known.0.eq_ignore_ascii_case(name)).map(|known| known.1));
        if let (Some(least), Some(strings)) = (least, literal_arguments(arguments))
            && strings.len() >= least
        {
            self.add_link(strings[0], strings[strings.len() - 1]);
        }
    }

    fn sugarcube_macro<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let first = text
            .strip_prefix("<<")?
            .get(..1)
            .filter(|first| first.starts_with(|letter: char| letter.is_ascii_alphabetic() || "/=-".contains(letter)))?;
        if let Some((_, rest)) = self.enclosed(text, "<<script>>", "<</script>>") {
            self.macros.push("<<script>>".to_owned());
            return Some(rest);
        }
        let (inside, rest) = self.enclosed(text, "<<", ">>")?;
        if first != "/" {
            let name = if first == "=" { first } else { macro_name(inside) };
            let arguments = inside[name.len()..].trim();
            self.macros.push(format!("<<{name}>>"));
            match arguments.strip_prefix("[[").and_then(|link| link.strip_suffix("]]")) {
                Some(link) if name != "include" => _ = self.bracket_link(link),
                _ => self.macro_link(name, arguments, (name == "link").then_some(2)),
            }
        }
        Some(rest)
    }

    fn harlowe_macro<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let inside = text.strip_prefix('(').filter(|_| !self.unclosed.contains(&"("))?;
        let name = macro_name(inside);
        let arguments = inside[name.len()..]
            .strip_prefix(':')
            .filter(|_| name.starts_with(|first: char| first.is_ascii_alphabetic()))?;
        let Some(end) = closing_parenthesis(arguments) else {
            self.unclosed.push("(");
            return None;
        };
        self.macros.push(format!("({name}:)"));
        self.macro_link(name, &arguments[..end], None);
        let rest = &arguments[end + 1..];
        let opens_hook = rest.starts_with('[') && (!rest.starts_with("[[") || rest.starts_with("[[["));
        self.hooks += u32::from(opens_hook);
        Some(&rest[usize::from(opens_hook)..])
    }

    /// Reads any markup at the start of `text`, and returns what follows it.
    fn markup<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        if !text.starts_with("[[[")
            && let Some((inside, rest)) = self.enclosed(text, "[[", "]]")
        {
            let label = self.bracket_link(inside);
            self.text += label;
            return Some(rest);
        }
        for (open, close, name) in
            [("<!--", "-->", ""), ("/*", "*/", ""), ("<%", "%>", "<% %>"), ("<script", "</script>", "<script>")]
        {
            if let Some((_, rest)) = self.enclosed(text, open, close) {
                self.macros.extend((!name.is_empty()).then(|| name.to_owned()));
                return Some(rest);
            }
        }
        if let Some(rest) = text.strip_prefix(']').filter(|_| self.hooks > 0) {
            self.hooks -= 1;
            return Some(rest);
        }
        self.sugarcube_macro(text).or_else(|| self.harlowe_macro(text))
    }
}

/// The prose without the gaps that macros leave, or the closing lines that only repeat the choices.
fn tidy(body: &Body) -> String {
    let mut lines: Vec<&str> = Vec::new();
    for line in body.text.lines().map(str::trim_end) {
        if !line.is_empty() || lines.last().is_some_and(|last| !last.is_empty()) {
            lines.push(line);
        }
    }
    let mut labels = body.links.iter().rev();
    while let Some(last) = lines.last().map(|last| last.trim_start_matches([' ', '*', '-', '>'])) {
        if !last.is_empty() && labels.next().is_none_or(|link| link.label != last) {
            break;
        }
        lines.pop();
    }
    lines.join("\n")
}

pub(super) fn read(mut source: &str) -> Body {
    let mut body = Body::default();
    while let Some(letter) = source.chars().next() {
        let after_markup = if matches!(letter, '[' | ']' | '<' | '(' | '/') { body.markup(source) } else { None };
        source = after_markup.unwrap_or_else(|| {
            body.text.push(letter);
            &source[letter.len_utf8()..]
        });
    }
    body.text = tidy(&body);
    body
}
