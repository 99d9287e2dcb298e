//! Directions, intents, and the short commands that every version of the rules reads alike.

use crate::Text;
use crate::kernel::json::half_width;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Direction(u8);

pub(super) struct Bearing {
    pub word: &'static str,
    chinese: &'static str,
    pub op: &'static str,
    /// Columns right and rows down on the map.
    pub offset: (i32, i32),
    pub key: &'static str,
}

const DIRECTIONS: [Bearing; 6] = [
    Bearing { word: "north", chinese: "北", op: "go north", offset: (0, -1), key: "ArrowUp" },
    Bearing { word: "south", chinese: "南", op: "go south", offset: (0, 1), key: "ArrowDown" },
    Bearing { word: "east", chinese: "东", op: "go east", offset: (1, 0), key: "ArrowRight" },
    Bearing { word: "west", chinese: "西", op: "go west", offset: (-1, 0), key: "ArrowLeft" },
    Bearing { word: "up", chinese: "上", op: "go up", offset: (1, -1), key: "Shift+ArrowUp" },
    Bearing { word: "down", chinese: "下", op: "go down", offset: (-1, 1), key: "Shift+ArrowDown" },
];

impl Direction {
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    pub fn bearing(self) -> &'static Bearing {
        &DIRECTIONS[usize::from(self.0)]
    }

    pub fn name(self) -> Text {
        Text::new(self.bearing().chinese, self.bearing().word)
    }

    pub fn read(word: &str) -> Option<Self> {
        let word = word.trim_end_matches(['走', '边', '面', ' ']);
        Self::ALL.into_iter().find(|direction| {
            let Bearing { word: english, chinese, .. } = direction.bearing();
            [*english, &english[..1], chinese].contains(&word)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Take,
    Drop,
    Examine,
}

/// What a verb acts on, in folded words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Object {
    /// An item with just this id or name.
    Name(String),
    /// Whatever these words describe best.
    Phrase(String),
    It,
    All {
        except: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Intent {
    Look,
    Go(Direction),
    /// To the room next door that has this name.
    Enter(String),
    Act(Verb, Object),
    Inventory,
    Help,
    Reset,
    /// One after another, until one fails.
    Several(Vec<Intent>),
    Unknown,
}

/// Every id and name of an item, folded.
pub(super) type Nouns = BTreeSet<String>;

/// Lower case, half width, single spaces, and no full stop or exclamation mark at the end.
pub(super) fn fold(input: &str) -> String {
    let mut folded = String::new();
    for letter in input.chars().map(|letter| half_width(letter).unwrap_or(letter)) {
        if !letter.is_whitespace() {
            folded.extend(letter.to_lowercase());
        } else if !folded.is_empty() && !folded.ends_with(' ') {
            folded.push(' ');
        }
    }
    folded.truncate(folded.trim_end_matches([' ', '.', '!']).len());
    folded
}

/// What may follow each of `verbs` that starts `line`. A Chinese verb needs no space after it.
pub(super) fn objects<'a>(line: &'a str, verbs: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let rests = verbs.iter().filter_map(move |verb| {
        line.strip_prefix(verb)
            .filter(|rest| !verb.is_ascii() || !rest.starts_with(|next: char| next.is_ascii_alphanumeric()))
    });
    rests.map(str::trim).filter(|rest| !rest.is_empty())
}

/// All that version 1 of the rules reads. Its saves are replayed by this, so it must not change.
pub(super) fn short_command(line: &str, nouns: &Nouns) -> Intent {
    const GO: &[&str] = &["go", "move", "walk", "走", "去", "往", "向"];
    const TAKE: &[&str] = &["take", "take the", "get", "get the", "pick up", "pick up the", "拿", "拿起", "捡", "捡起"];
    match line {
        "look" | "l" | "看" | "看看" | "查看" => Intent::Look,
        "inv" | "i" | "inventory" | "背包" => Intent::Inventory,
        "help" | "?" | "帮助" => Intent::Help,
        "reset" | "重置" => Intent::Reset,
        line if objects(line, TAKE).next().is_some() => {
            let known = objects(line, TAKE).find(|noun| nouns.contains(*noun));
            Intent::Act(Verb::Take, Object::Name(known.unwrap_or("").to_owned()))
        }
        line => Direction::read(objects(line, GO).next().unwrap_or(line)).map_or(Intent::Unknown, Intent::Go),
    }
}
