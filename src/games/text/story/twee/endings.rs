//! Which passages end the story. Twine has no mark for that, so without tags it is a guess.

use super::Draft;
use super::code::Target;
use super::markup::Link;
use super::passages::Source;
use crate::games::text::story::spec::Ending;

/// Words on a link that start the story over, wherever it leads.
const STARTING_OVER: [&str; 10] = [
    "play again",
    "start again",
    "begin again",
    "start over",
    "restart",
    "replay",
    "重新开始",
    "再玩一次",
    "再玩一遍",
    "从头开始",
];
/// Words that do so on a link to the start.
const TRYING_AGAIN: [&str; 9] = ["try again", "read again", "new game", "再玩", "再来", "再试", "重来", "重玩", "从头"];
const LAST_WORDS: [&str; 8] = ["the end", "game over", "fin", "全文完", "完", "剧终", "游戏结束", "故事结束"];
const GOING_BACK: [&str; 5] = ["back", "return", "leave", "回", "离开"];

pub(super) fn tagged(source: &Source) -> Option<Ending> {
    let tags = [("win", Ending::Win), ("lose", Ending::Lose), ("end", Ending::End), ("ending", Ending::End)];
    let is_on = |tag: &str| source.tags().any(|own| own.eq_ignore_ascii_case(tag));
    tags.into_iter().find(|(tag, _)| is_on(tag)).map(|(_, ending)| ending)
}

fn bare(words: &str) -> String {
    words.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase()
}

fn says(link: &Link, phrases: &[&str]) -> bool {
    let label = bare(&link.label);
    phrases.iter().any(|phrase| label.contains(phrase))
}

/// How surely a passage is an ending, from most to least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// It has no link, or offers only to play again.
    Plain,
    /// It leads only to the start.
    Circles,
    /// It leads only to the start, in the words of a side room.
    GoesBack,
}

fn sign(draft: &Draft<'_>, start: &str) -> Option<Sign> {
    let links = &draft.body.links;
    if links.is_empty() {
        return Some(Sign::Plain);
    }
    let is_to_start = |link: &Link| matches!(&link.target, Target::Passage(name) if name == start);
    let starts_over = |link: &Link| link.target == Target::Restart || STARTING_OVER.contains(&&*bare(&link.label));
    // Undo is often offered beside "Play again".
    let onward: Vec<&Link> =
        links.iter().filter(|link| !matches!(link.target, Target::Back | Target::Previous)).collect();
    let is_closed = onward.iter().all(|link| is_to_start(link) || starts_over(link));
    if draft.source.name == start || !is_closed {
        return None;
    }
    let mut sentences = draft.body.text.split(['.', '!', '\n', '。', '！']);
    let plays_again = |link: &&Link| starts_over(link) || says(link, &STARTING_OVER) || says(link, &TRYING_AGAIN);
    if onward.iter().any(plays_again) || sentences.any(|sentence| LAST_WORDS.contains(&&*bare(sentence))) {
        Some(Sign::Plain)
    } else if onward.is_empty() {
        None
    } else {
        Some(if onward.iter().any(|link| says(link, &GOING_BACK)) { Sign::GoesBack } else { Sign::Circles })
    }
}

/// Marks the plain endings, and less sure ones only if a reader could otherwise reach none.
pub(super) fn guess(drafts: &mut [Draft<'_>], start: &str, may_be_reached: &[bool]) {
    let signs: Vec<Option<Sign>> = drafts.iter().map(|draft| sign(draft, start)).collect();
    let surest = signs.iter().zip(may_be_reached).filter_map(|(sign, reached)| sign.filter(|_| *reached)).min();
    for (draft, sign) in drafts.iter_mut().zip(signs) {
        if sign.is_some_and(|sign| sign <= surest.unwrap_or(Sign::Plain)) {
            draft.ending = Ending::End;
        }
    }
}
