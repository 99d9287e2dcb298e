//! SGF's syntax. Only the main line of each tree is kept, and nothing recurses, so any depth is safe.

use crate::{Error, Result, error};

/// Nodes and values on one main line. Each takes up to forty times more room than its text.
const MOST_ITEMS: u32 = 500_000;
/// Each value keeps a copy of its id, so a long one would multiply.
const LONGEST_ID: usize = 32;

/// A property's id, without the lower-case letters of old files, and one unescaped value.
pub(crate) type Property = (String, String);

#[derive(Debug, Default)]
pub(crate) struct Tree {
    /// The main line. A property with several values appears once for each.
    pub nodes: Vec<Vec<Property>>,
    /// How many lines of play the tree had.
    pub leaves: u32,
}

impl Tree {
    /// The first value of a property on the main line; game information need not be in the root.
    pub fn get(&self, id: &str) -> Option<&str> {
        self.nodes.iter().flatten().find(|property| property.0 == id).map(|property| property.1.as_str())
    }
}

/// Each tree of a collection, or why it cannot be read. Prose around the trees is skipped.
pub(crate) fn trees(text: &str) -> impl Iterator<Item = Result<Tree>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = rest.match_indices('(').map(|(at, _)| at + 1).find(|at| opens_tree(&rest[*at..]))?;
        rest = &rest[start..];
        Some(read_tree(&mut rest))
    })
}

/// Some publishers leave out the first `;`.
fn opens_tree(text: &str) -> bool {
    let text = text.trim_start();
    let after_id = text.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
    text.starts_with(';') || (after_id.len() < text.len() && after_id.starts_with('['))
}

fn read_tree(rest: &mut &str) -> Result<Tree> {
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
                tree.nodes.extend(is_kept.then(Vec::new));
            }
            'A'..='Z' => {
                if std::mem::take(&mut id_is_used) {
                    id.clear();
                }
                id.push(letter);
            }
            '[' => {
                let value = read_value(rest).map_err(|cause| after_moves(&tree, cause))?;
                id_is_used = true;
                if !(1..=LONGEST_ID).contains(&id.len()) {
                    fault.get_or_insert_with(|| after_moves(&tree, bad_id(&id)));
                } else if is_kept {
                    match tree.nodes.last_mut() {
                        Some(node) => node.push((id.clone(), value)),
                        None => tree.nodes.push(vec![(id.clone(), value)]),
                    }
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
    let moves = tree.nodes.iter().flatten().filter(|property| matches!(property.0.as_str(), "B" | "W")).count();
    cause.within(&crate::text!("第 {moves} 手之后", "after move {moves}"))
}
