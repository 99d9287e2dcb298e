//! What can be told from the code in macros and scripts without running it.

/// Where a link leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Passage(String),
    /// On to the passage before this one.
    Previous,
    /// Takes the last choice back.
    Back,
    Restart,
    /// Code works it out. This is the code.
    Hidden(String),
}

/// A piece of code outside strings, or a whole string with its quotes.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub at: usize,
    pub text: &'a str,
}

/// The length of the string that starts `code`, with its quotes.
fn string_length(code: &str) -> Option<usize> {
    let quote = code.bytes().next().filter(|first| b"\"'`".contains(first))?;
    let mut escaped = true;
    let end = code.bytes().position(|byte| {
        let closes = !escaped && byte == quote;
        escaped = !escaped && byte == b'\\';
        closes
    });
    end.map(|end| end + 1)
}

/// Each string in `code`, and each character outside them.
pub(super) fn tokens(code: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut at, mut previous) = (0, ' ');
    std::iter::from_fn(move || {
        let letter = code[at..].chars().next()?;
        // In `$bag's length` and `[[Don't]]` the apostrophe opens no string.
        let is_apostrophe = letter == '\'' && (previous.is_alphanumeric() || ")\"".contains(previous));
        let string = if is_apostrophe || previous == '\\' { None } else { string_length(&code[at..]) };
        let token = Token { at, text: &code[at..at + string.unwrap_or(letter.len_utf8())] };
        (at, previous) = (at + token.text.len(), letter);
        Some(token)
    })
}

/// What `code` says, if it is one string and no more.
pub(super) fn literal(code: &str) -> Option<String> {
    let code = code.trim();
    string_length(code).filter(|length| *length == code.len() && !(code.starts_with('`') && code.contains("${")))?;
    let (mut letters, mut plain) = (code[1..code.len() - 1].chars(), String::new());
    while let Some(letter) = letters.next() {
        plain.extend(if letter == '\\' { letters.next() } else { Some(letter) });
    }
    Some(plain)
}

pub(super) fn literals(code: &str) -> impl Iterator<Item = String> {
    tokens(code).filter_map(|token| literal(token.text))
}

/// The arguments of a call whose bracket is open before `code`, and what follows its `close`.
pub(super) fn arguments<'a>(code: &'a str, close: &str) -> Option<(Vec<&'a str>, &'a str)> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0_u32);
    let is_call = close == ")";
    for Token { at, text } in tokens(code) {
        if depth == 0 && (text == "," || text == close) {
            found.extend(Some(code[start..at].trim()).filter(|argument| !argument.is_empty()));
            start = at + 1;
            if text == close {
                return Some((found, &code[start..]));
            }
        } else if text == "(" || !is_call && matches!(text, "[" | "{") {
            depth += 1;
        } else if text == ")" || !is_call && matches!(text, "]" | "}") {
            depth = depth.saturating_sub(1);
        }
    }
    None
}

/// Where an expression can lead, for a reader who is at the passage `here`.
pub(super) fn targets(expression: &str, here: &str) -> Vec<Target> {
    const PREVIOUS: [&str; 3] = ["previous()", "(history:)'slast", "lastof(history:)"];
    const HERE: [&str; 4] = ["passage()", "State.passage", "(passage:)'sname", "nameof(passage:)"];
    let expression = expression.trim();
    let single = |code: &str| {
        let bare: String = code.split_whitespace().collect();
        match literal(code) {
            Some(name) => Some(Target::Passage(name)),
            None if PREVIOUS.contains(&bare.as_str()) => Some(Target::Previous),
            None => HERE.contains(&bare.as_str()).then(|| Target::Passage(here.to_owned())),
        }
    };
    let either = ["either(", "(either:"].iter().find_map(|open| arguments(expression.strip_prefix(open)?, ")"));
    let options = match either {
        Some((options, "")) if !options.is_empty() => options,
        _ => vec![expression],
    };
    let known: Option<Vec<Target>> = options.into_iter().map(single).collect();
    known.unwrap_or_else(|| vec![Target::Hidden(expression.to_owned())])
}

/// Where the calls in some JavaScript can send the reader.
pub(super) fn jumps(script: &str, here: &str) -> Vec<Target> {
    /// An argument that is longer than this is no passage's name.
    const WINDOW: usize = 400;
    const GOING: [&str; 6] =
        ["Engine.play(", "Engine.goToPassage(", "Engine.show(", "state.display(", "story.show(", "story.render("];
    const FIXED: [(&str, Target); 5] = [
        ("Engine.restart(", Target::Restart),
        ("UI.restart(", Target::Restart),
        ("location.reload(", Target::Restart),
        ("Engine.backward(", Target::Back),
        ("history.back(", Target::Back),
    ];
    let mut found = Vec::new();
    for (at, call) in GOING.iter().flat_map(|call| script.match_indices(call)) {
        let rest = &script[at + call.len()..];
        let rest = &rest[..rest.char_indices().nth(WINDOW).map_or(rest.len(), |(end, _)| end)];
        match arguments(rest, ")") {
            Some((given, _)) => found.extend(given.first().into_iter().flat_map(|first| targets(first, here))),
            None => found.push(Target::Hidden(format!("{call}…)"))),
        }
    }
    found.extend(FIXED.into_iter().filter(|(call, _)| script.contains(call)).map(|(_, target)| target));
    found
}

/// Whether text that code builds or stores would be a link once shown.
pub(super) fn holds_link(text: &str) -> bool {
    const SIGNS: &str = "[[ [img[ data-passage <<goto <<link <<button <<include <<choice <<return <<back \
        (goto: (go-to: (redirect: (link-goto: (link-reveal-goto: (click-goto: (display:";
    SIGNS.split_whitespace().any(|sign| text.contains(sign))
}

/// Whether a link's target, which names no passage, is code that the format would evaluate.
pub(super) fn is_expression(target: &str) -> bool {
    let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let has_variable = target.split('$').skip(1).any(|name| name.starts_with(|first: char| first.is_alphabetic()));
    let is_call = target.split_once('(').is_some_and(|(callee, rest)| {
        let is_macro = callee.is_empty() && rest.contains(':');
        is_macro || !callee.is_empty() && callee.split('.').all(|name| name.chars().all(is_word)) && rest.contains(')')
    });
    has_variable
        || is_call
        || literal(target).is_some()
        || target.starts_with(['"', '\'', '`']) && target.contains('+')
        || ["_", "setup.", "settings.", "State.", "last of (", "<%"].iter().any(|start| target.starts_with(start))
}
