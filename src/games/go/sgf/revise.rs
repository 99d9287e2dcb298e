//! Saving a file that was opened. Its own text is edited, so whatever we do not read stays as it was.

use super::tree::{Node, Tree, line_length, trees};
use super::write::escaped;
use super::{Record, no_record};
use crate::Result;
use crate::games::go::score::halves;
use std::ops::Range;

/// How the game on the board differs from the first one in the file.
#[derive(Default)]
pub(crate) struct Revision<'a> {
    /// In half points.
    pub komi: Option<i32>,
    pub branch: Option<Branch<'a>>,
}

/// A line of play that becomes the main one. What it replaces stays as a variation.
pub(crate) struct Branch<'a> {
    /// How many of the file's moves come before it.
    pub after: usize,
    /// The game that holds it, from the step with the index `first` on.
    pub game: &'a Record,
    pub first: usize,
}

#[derive(Default)]
struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.0.push((at..at, text.into()));
    }

    /// Sets a property of the game, which goes in the root if it is new.
    fn set(&mut self, tree: &Tree, id: &str, value: &str) {
        match (tree.find(id), tree.nodes.first()) {
            (Some(property), _) => self.0.push((property.span.clone(), escaped(value))),
            (None, Some(root)) => self.insert(root.end, format!("{id}[{}]", escaped(value))),
            (None, None) => {}
        }
    }

    fn add_comment(&mut self, node: &Node, words: &str) {
        match node.properties.iter().find(|property| property.id == "C") {
            Some(comment) => self.insert(comment.span.end, format!("\n{}", escaped(words))),
            None => self.insert(node.end, format!("C[{}]", escaped(words))),
        }
    }

    fn graft(&mut self, text: &str, tree: &Tree, Branch { after, game, first }: &Branch<'_>) {
        let Some(last) = tree.nodes.last() else { return };
        if !game.result.is_empty() {
            self.set(tree, "RE", &game.result);
            if let Some(former) = tree.get("RE").filter(|former| !former.is_empty() && *former != game.result) {
                self.add_comment(last, &format!("RE: {former}"));
            }
        }
        let line = game.write_from(*first);
        let replaced = tree.nodes.iter().enumerate().filter(|(_, node)| node.has_move()).nth(*after);
        let fork = replaced.map_or(last, |(index, _)| &tree.nodes[index.saturating_sub(1)]).end;
        let rest = &text[fork..fork + line_length(&text[fork..])];
        match rest.trim_start().chars().next() {
            None => self.insert(fork, line),
            _ if line.is_empty() => self.split(fork, rest, ";"),
            _ => self.split(fork, rest, &line),
        }
    }

    fn split(&mut self, fork: usize, rest: &str, line: &str) {
        self.insert(fork, format!("({line})"));
        if !rest.trim_start().starts_with('(') {
            self.insert(fork, "(");
            self.insert(fork + rest.len(), ")");
        }
    }

    /// Edits at one place keep the order in which they were made.
    fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(span, _)| span.start);
        let (mut edited, mut copied) = (String::new(), 0);
        for (span, new) in &self.0 {
            edited.extend([&text[copied..span.start], new]);
            copied = span.end;
        }
        edited + &text[copied..]
    }
}

/// The file with its first game revised, and with `CA` true of the UTF-8 in which it will be written.
pub(crate) fn revise(text: &str, revision: &Revision<'_>) -> Result<String> {
    let (mut edits, is_ascii) = (Edits::default(), text.is_ascii());
    for tree in trees(text).flatten() {
        if tree.get("CA").map_or(!is_ascii, |label| !label.eq_ignore_ascii_case("UTF-8")) {
            edits.set(&tree, "CA", "UTF-8");
        }
    }
    let tree = trees(text).next().ok_or_else(no_record)??;
    if let Some(komi) = revision.komi {
        edits.set(&tree, "KM", &halves(komi));
    }
    if let Some(branch) = &revision.branch {
        edits.graft(text, &tree, branch);
    }
    Ok(edits.apply(text))
}
