//! Which items a player's words mean. A thing in view is never denied: at worst it is asked about.

use super::grammar::{bare, is_boundary};
use super::parser::{Direction, Object, Verb, fold};
use super::{Adventure, State};
use crate::games::text::names::unaccented;
use crate::{Lang, Text, text};

const SELF: [&str; 4] = ["me", "myself", "我", "自己"];
const NO_SUCH_THING: Text = Text::new("这里没有这样东西。", "There is no such thing here.");

/// Whether `text` holds `words`, and not just as part of a longer word.
pub(super) fn mentions(text: &str, words: &str) -> bool {
    let is_apart = |at: usize| is_boundary(&text[..at], words) && is_boundary(words, &text[at + words.len()..]);
    !words.is_empty() && text.match_indices(words).any(|(at, _)| is_apart(at))
}

/// The words that say something about a thing.
fn content_words(words: &str) -> impl Iterator<Item = &str> {
    const LITTLE: [&str; 12] = ["the", "a", "an", "of", "to", "in", "on", "at", "from", "with", "and", "is"];
    let pieces = words.split(|letter: char| !letter.is_alphanumeric() || letter == '的');
    pieces.filter(|word| !word.is_empty() && !LITTLE.contains(word))
}

/// An English word without its commonest endings.
fn stem(word: &str) -> &str {
    let mut stems = ["ing", "ed", "s"].into_iter().filter_map(|ending| word.strip_suffix(ending));
    stems.find(|stem| stem.len() > 2).unwrap_or(word).trim_end_matches('e')
}

/// Whether two phrases have a word in common, endings aside, or in Chinese two characters running.
/// A word may also be the start of another: a doorway answers to "door".
fn overlaps(text: &str, words: &str) -> bool {
    content_words(words).any(|word| {
        let letters: Vec<char> = word.chars().collect();
        let mut pairs = letters.windows(2).filter(|_| !word.is_ascii()).map(String::from_iter);
        mentions(text, word)
            || content_words(text).any(|own| stem(own) == stem(word) || word.len() > 3 && own.starts_with(word))
            || pairs.any(|pair| mentions(text, &pair))
    })
}

/// Whether `words` are one slip away from `noun`. In Chinese that covers a character in its traditional form.
fn is_misspelt(noun: &str, words: &str) -> bool {
    let length = noun.chars().count();
    noun.len() > 2
        && length > 1
        && words.chars().count().abs_diff(length) <= 1
        && strsim::osa_distance(noun, words) == 1
}

fn folded(phrases: &[&Text]) -> String {
    let both = phrases.iter().flat_map(|phrase| [phrase.get(Lang::Zh), phrase.get(Lang::En)]);
    unaccented(&fold(&both.collect::<Vec<_>>().join("\n")))
}

impl Adventure {
    /// The one of `items` with just this id or name. An id wins over another item's name.
    fn called(&self, items: &[u32], name: &str) -> Option<u32> {
        let by_id = items.iter().find(|item| self.world.item(**item).nouns[0] == name);
        by_id.or_else(|| items.iter().find(|item| self.world.item(**item).nouns.iter().any(|own| own == name))).copied()
    }

    pub(super) fn lying_called(&self, state: &State, name: &str) -> Option<u32> {
        self.called(&self.items_in(state, state.room).collect::<Vec<_>>(), name)
    }

    fn loose_names(&self, item: u32) -> [String; 3] {
        self.world.item(item).nouns.each_ref().map(|noun| unaccented(bare(noun)))
    }

    /// Whether unaccented `words` are part of the item's name, or its name with more from its description.
    fn describes(&self, item: u32, words: &str) -> bool {
        let is_described = |noun: &str| {
            let (about, rest) = (folded(&[&self.world.item(item).description]), words.replacen(noun, " ", 1));
            content_words(&rest).all(|word| mentions(&about, word))
        };
        self.loose_names(item).iter().any(|noun| mentions(noun, words) || mentions(words, noun) && is_described(noun))
    }

    /// The items in view: first those that the verb can act on, then the others.
    fn in_view(&self, state: &State, verb: Verb) -> [Vec<u32>; 2] {
        let (lying, carried): (Vec<u32>, _) = (self.items_in(state, state.room).collect(), state.inventory.to_vec());
        match verb {
            Verb::Take => [lying, carried],
            Verb::Drop => [carried, lying],
            Verb::Examine => [[lying, carried].concat(), Vec::new()],
        }
    }

    fn ask_which(&self, items: &[u32]) -> Text {
        let names = self.names(&mut items.iter().copied());
        text!(
            "没听懂你指的是哪样。请说出它的名字：{names}。",
            "I do not follow which you mean. Name it: {names}.",
            names = names
        )
    }

    /// The reply to words that mean no item in view.
    fn why_not(&self, state: &State, verb: Verb, words: &str) -> Text {
        let words = &unaccented(words);
        let (room, in_view) = (self.here(state), self.in_view(state, verb).concat());
        let mut scenery = vec![&room.name, &room.description];
        scenery.extend(in_view.iter().map(|item| &self.world.item(*item).description));
        scenery.extend(room.exits.iter().filter_map(|exit| Some(&self.world.room(exit.to?).name)));
        let scenery = folded(&scenery);
        let resembles = |noun: &String| overlaps(noun, words) || mentions(words, noun) || is_misspelt(noun, words);
        let is_near = |item: &u32| self.loose_names(*item).iter().any(resembles);
        let near: Vec<u32> = in_view.into_iter().filter(is_near).collect();
        let is_scenery = mentions(&scenery, words) || near.is_empty() && overlaps(&scenery, words);
        match verb {
            _ if !near.is_empty() && (!is_scenery || near.iter().any(|item| self.describes(*item, words))) => {
                self.ask_which(&near)
            }
            Verb::Examine if is_scenery || Direction::read(words).is_some() || SELF.contains(&words.as_str()) => {
                text!("看不出更多的东西。", "You notice nothing more about that.")
            }
            Verb::Take if is_scenery => text!("那个拿不走。", "That is not something you can take."),
            Verb::Drop => text!("你身上没有那样东西。", "You are not carrying that."),
            Verb::Take | Verb::Examine => NO_SUCH_THING,
        }
    }

    fn item_described(&self, state: &State, verb: Verb, words: &str) -> Result<u32, Text> {
        let loose = unaccented(bare(words));
        for items in self.in_view(state, verb) {
            let exact = [words, bare(words)].iter().find_map(|name| self.called(&items, name));
            let named = || items.iter().copied().find(|item| self.loose_names(*item).contains(&loose));
            let described: Vec<u32> = items.iter().copied().filter(|item| self.describes(*item, &loose)).collect();
            match (exact.or_else(named), &described[..]) {
                (Some(item), _) | (None, &[item]) => return Ok(item),
                (None, []) => {}
                (None, several) => return Err(self.ask_which(several)),
            }
        }
        // In "take the key from the table", where it lies adds nothing.
        let thing =
            [" from ", " off ", " out of "].iter().filter_map(|link| words.split_once(link)).map(|parts| parts.0).min();
        match thing {
            Some(thing) => self.item_described(state, verb, thing),
            None => Err(self.why_not(state, verb, bare(words))),
        }
    }

    /// The items that a verb's object means, or the reply if it means none.
    pub(super) fn items_meant(&self, state: &State, verb: Verb, object: &Object) -> Result<Vec<u32>, Text> {
        let nothing = || match verb {
            Verb::Take => text!("这里没有可以拿的东西。", "There is nothing here to take."),
            Verb::Drop => text!("你没有可以放下的东西。", "You have nothing to drop."),
            Verb::Examine => text!("这里没有可以细看的物品。", "There is no item here to examine."),
        };
        let item = match object {
            // Such a line took nothing else in version 1, so a looser match is only asked about.
            Object::Name(name) => match self.lying_called(state, name) {
                Some(item) => Ok(item),
                None if !self.reads_sentences => Err(NO_SUCH_THING),
                None => self.called(&state.inventory, name).ok_or_else(|| self.why_not(state, verb, name)),
            },
            Object::Phrase(words) => self.item_described(state, verb, words),
            Object::It => {
                let [usable, others] = self.in_view(state, verb);
                match (state.it, &usable[..]) {
                    (Some(it), _) if usable.contains(&it) => Ok(it),
                    (_, &[only]) => Ok(only),
                    (it, []) => it.filter(|it| others.contains(it)).ok_or_else(nothing),
                    (_, several) => Err(self.ask_which(several)),
                }
            }
            Object::All { except } => {
                let [mut items, _] = self.in_view(state, verb);
                for words in except {
                    let spared = self.item_described(state, verb, words)?;
                    items.retain(|item| *item != spared);
                }
                return if items.is_empty() { Err(nothing()) } else { Ok(items) };
            }
        };
        item.map(|item| vec![item])
    }
}
