//! Ops. Each is a verb, perhaps a subject (a unit, place or card), and up to three numbers.

use crate::kernel::error::unknown;
use crate::{Result, Text, error, text};
use std::fmt;
use std::hash::{Hash, Hasher};

/// No id, stat or purse gets this far.
const LARGEST: i32 = 99_999;

pub(super) const ATTACK: Text = Text::new("攻击", "attack");
const LIFE: Text = Text::new("生命", "life");
pub(super) const MOBILITY: Text = Text::new("机动", "mobility");
pub(super) const POINTS: &[Text] = &[Text::new("点数", "points")];
pub(super) const ATTACK_AND_LIFE: &[Text] = &[ATTACK, LIFE];
pub(super) const STATS: &[Text] = &[ATTACK, LIFE, MOBILITY];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    None,
    Unit,
    Cell,
    Field,
    Card,
}

impl Subject {
    fn last(self) -> i32 {
        match self {
            Self::None | Self::Unit => LARGEST,
            Self::Cell => 9,
            Self::Field => 3,
            Self::Card => 6,
        }
    }

    pub fn noun(self) -> Text {
        match self {
            Self::None | Self::Unit => Text::new("单位", "unit"),
            Self::Cell => Text::new("格子", "cell"),
            Self::Field => Text::new("战场", "field"),
            Self::Card => Text::new("牌", "card"),
        }
    }

    /// As `cell 5`.
    pub fn numbered(self, number: i32) -> Text {
        text!("{noun} {number}", "{noun} {number}", noun = self.noun())
    }
}

#[derive(Debug)]
pub(super) struct Verb {
    pub word: &'static str,
    pub label: Text,
    pub subject: Subject,
    /// What each number means.
    pub numbers: &'static [Text],
    /// The rule that a refusal quotes.
    pub rule: Text,
}

impl Verb {
    pub const fn new(word: &'static str, zh: &'static str, en: &'static str) -> Self {
        Self { word, label: Text::new(zh, en), subject: Subject::None, numbers: &[], rule: Text::new("", "") }
    }

    pub const fn of(mut self, subject: Subject) -> Self {
        self.subject = subject;
        self
    }

    pub const fn with(mut self, numbers: &'static [Text]) -> Self {
        self.numbers = numbers;
        self
    }

    pub const fn rule(mut self, zh: &'static str, en: &'static str) -> Self {
        // A constant cannot run the destructor of the empty text that this replaces.
        std::mem::forget(std::mem::replace(&mut self.rule, Text::new(zh, en)));
        self
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    pub(super) verb: &'static Verb,
    /// 0 if the verb takes none.
    pub(super) subject: i32,
    pub(super) numbers: [i32; 3],
}

impl Op {
    pub(super) fn is(&self, verb: &'static Verb) -> bool {
        std::ptr::eq(self.verb, verb)
    }

    /// The first number, for verbs that take one.
    pub(super) fn amount(&self) -> i32 {
        self.numbers[0]
    }

    pub(super) fn total(&self) -> i32 {
        self.numbers.iter().sum()
    }

    pub(super) fn parse(verbs: &[&'static Verb], op: &str) -> Result<Self> {
        let mut words = op.split_whitespace();
        let word = words.next().unwrap_or("");
        let Some(&verb) = verbs.iter().find(|verb| verb.word == word) else {
            let valid: Vec<_> = verbs.iter().map(|verb| verb.word).collect();
            return Err(unknown(&text!("动作", "action"), word, &valid));
        };
        let mut number = |name: &Text, low: i32, high: i32| {
            words.next().and_then(|word| word.parse().ok()).filter(|value| (low..=high).contains(value)).ok_or_else(
                || {
                    error!(
                        "{word} 的{name}应为 {low} 到 {high} 的整数",
                        "{word} needs its {name}, a whole number from {low} to {high}",
                        name = name
                    )
                },
            )
        };
        let mut op = Self { verb, subject: 0, numbers: [0; 3] };
        if verb.subject != Subject::None {
            op.subject = number(&verb.subject.noun(), 1, verb.subject.last())?;
        }
        for (value, name) in op.numbers.iter_mut().zip(verb.numbers) {
            *value = number(name, 0, LARGEST)?;
        }
        match words.next() {
            Some(_) => Err(error!("“{op}”后面有多余的内容", "there is more after \"{op}\"")),
            None => Ok(op),
        }
    }
}

impl PartialEq for Op {
    fn eq(&self, other: &Self) -> bool {
        self.is(other.verb) && (self.subject, self.numbers) == (other.subject, other.numbers)
    }
}

impl Hash for Op {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.verb.word, self.subject, self.numbers).hash(hasher);
    }
}

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.verb.word)?;
        if self.verb.subject != Subject::None {
            write!(out, " {}", self.subject)?;
        }
        self.numbers[..self.verb.numbers.len()].iter().try_for_each(|number| write!(out, " {number}"))
    }
}
