//! SGF's syntax. Only the main line of each tree is kept, and nothing recurses, so any depth is safe.

use crate::{Error, Result, error};
use std::ops::Range;

/// Nodes and values on one main line. Each takes up to forty times more room than its text.
const MOST_ITEMS: u32 = 500_000;
/// Each value keeps a copy of its id, so a long one would multiply.
const LONGEST_ID: usize = 32;

/// One value of a property.
#[derive(Debug)]
pub(crate) struct Property {
    /// Without the lower-case letters of old files.
    pub id: String,
    /// Unescaped.
    pub value: String,
    /// Where the value is in the file, between its brackets.
    pub span: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Node {
    pub properties: Vec<Property>,
    /// Where it ends in the file.
    pub end: usize,
}

impl Node {
    pub fn has_move(&self) -> bool {
        self.properties.iter().any(|property| matches!(property.id.as_str(), "B" | "W"))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tree {
    /// The main line.
    pub nodes: Vec<Node>,
    /// How many lines of play the tree had.
    pub leaves: u32,
}

impl Tree {
    pub fn properties(&self) -> impl Iterator<Item = &Property> {
        self.nodes.iter().flat_map(|node| &node.properties)
    }

    /// The first value of a property on the main line; game information need not be in the root.
    pub fn find(&self, id: &str) -> Option<&Property> {
        self.properties().find(|property| property.id == id)
    }

    pub fn get(&self, id: &str) -> Option<&str> {
        self.find(id).map(|property| property.value.as_str())
    }
}

/// Each tree of a collection, or why it cannot be read. Prose around the trees is skipped.
pub(crate) fn trees(text: &str) -> impl Iterator<Item = Result<Tree>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = rest.match_indices('(').map(|(at, _)| at + 1).find(|at| opens_tree(&rest[*at..]))?;
        rest = &rest[start..];
        Some(read_tree(&mut rest, text.len()))
    })
}

/// How far the text after a node runs, variations included, before the `)` that closes its line.
pub(super) fn line_length(text: &str) -> usize {
    let (mut rest, mut depth) = (text, 0_u32);
    while let Some(at) = rest.find(['(', ')', '[']) {
        let mark = rest.as_bytes()[at];
        rest = &rest[at + 1..];
        match mark {
            b'[' => drop(read_value(&mut rest)),
            b'(' => depth += 1,
            _ if depth == 0 => return text.len() - rest.len() - 1,
            _ => depth -= 1,
        }
    }
    text.len()
}

/// Some publishers leave out the first `;`.
fn opens_tree(text: &str) -> bool {
    let text = text.trim_start();
    let after_id = text.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
    text.starts_with(';') || (after_id.len() < text.len() && after_id.starts_with('['))
}

/// `rest` is the end of a file of `length` bytes.
fn read_tree(rest: &mut &str, length: usize) -> Result<Tree> {
    let mut tree = Tree::default();
    let (mut depth, mut at_leaf, mut id, mut id_is_used) = (1_u32, true, String::new(), false);
    // After a fault nothing is kept, but the reading goes on to find where the next game starts.
    let (mut fault, mut items) = (None, 0);
    while depth > 0 {
        // The root of another game means that this one was cut short.
        let next_game = rest.starts_with("(;GM[") || rest.starts_with("(;FF[");
        let Some(letter) = rest.chars().next().filter(|_| !next_game) else {
            return Err(after_moves(&tree, error!("棋谱缺少结尾的“)”", "the record ends without its \")\"")));
        };
        *rest = &rest[letter.len_utf8()..];
        let is_kept = tree.leaves == 0 && fault.is_none();
        items += u32::from(is_kept && matches!(letter, ';' | '['));
        if is_kept && items > MOST_ITEMS {
            fault = Some(error!(
                "主线上的节点和值超过了 {MOST_ITEMS} 个",
                "the main line has more than {MOST_ITEMS} nodes and values"
            ));
        }
        match letter {
            '(' => (depth, at_leaf) = (depth + 1, true),
            ')' => (depth, tree.leaves, at_leaf) = (depth - 1, tree.leaves + u32::from(at_leaf), false),
            ';' => {
                id.clear();
                tree.nodes.extend(is_kept.then(|| Node { properties: Vec::new(), end: length - rest.len() }));
            }
            'A'..='Z' => {
                if std::mem::take(&mut id_is_used) {
                    id.clear();
                }
                id.push(letter);
            }
            '[' => {
                let start = length - rest.len();
                let value = read_value(rest).map_err(|cause| after_moves(&tree, cause))?;
                id_is_used = true;
                if !(1..=LONGEST_ID).contains(&id.len()) {
                    fault.get_or_insert_with(|| after_moves(&tree, bad_id(&id)));
                } else if is_kept {
                    let mut node = tree.nodes.pop().unwrap_or_default();
                    node.end = length - rest.len();
                    node.properties.push(Property { id: id.clone(), value, span: start..node.end - 1 });
                    tree.nodes.push(node);
                }
            }
            _ if letter.is_ascii_lowercase() || letter.is_whitespace() || fault.is_some() => {}
            _ => {
                let letter = letter.escape_default();
                fault = Some(after_moves(&tree, error!("多余的字符“{letter}”", "stray character \"{letter}\"")));
            }
        }
    }
    fault.map_or(Ok(tree), Err)
}

fn bad_id(id: &str) -> Error {
    if id.is_empty() {
        error!("有一个值没有属性名", "a value has no property name")
    } else {
        error!("属性名超过了 {LONGEST_ID} 个字母", "a property name is longer than {LONGEST_ID} letters")
    }
}

fn read_value(rest: &mut &str) -> Result<String> {
    let (mut value, mut letters) = (String::new(), rest.chars());
    while let Some(letter) = letters.next() {
        match letter {
            ']' => {
                *rest = letters.as_str();
                return Ok(value);
            }
            '\\' => match ["\r\n", "\n\r", "\n", "\r"].iter().find_map(|end| letters.as_str().strip_prefix(end)) {
                Some(next_line) => letters = next_line.chars(),
                None => value.extend(letters.next()),
            },
            _ => value.push(letter),
        }
    }
    *rest = "";
    Err(error!("有一个值缺少结尾的“]”", "a value ends without its \"]\""))
}

fn after_moves(tree: &Tree, cause: Error) -> Error {
    let moves = tree.nodes.iter().filter(|node| node.has_move()).count();
    cause.within(&crate::text!("第 {moves} 手之后", "after move {moves}"))
}
