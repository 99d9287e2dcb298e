//! Items by id, marks on the sheet, and the words for a case.

use super::{Case, Detective, Item, Named, Op, State, candidates};
use crate::kernel::error::unknown;
use crate::{Log, Result, Text, text};
use std::ops::Range;

impl Detective {
    pub(super) fn item(&self, item: u8) -> &Item {
        &self.items[usize::from(item)]
    }

    fn named(&self, item: u8) -> Named {
        Named { number: item, id: self.item(item).id.clone() }
    }

    pub(super) fn find(&self, id: &str, among: Range<u8>) -> Result<Named> {
        let ids: Vec<&str> = among.clone().map(|item| &*self.item(item).id).collect();
        let found = ids.iter().position(|own| *own == id).ok_or_else(|| unknown(&text!("项目", "item"), id, &ids))?;
        Ok(self.named(among.start + found as u8))
    }

    /// The op that a tap on an item plays.
    pub(super) fn toggle(&self, state: &State, item: u8) -> Op {
        if state.is_struck(item) { Op::Restore(self.named(item)) } else { Op::Strike(self.named(item)) }
    }

    pub(super) fn accuse(&self, case: Case) -> Op {
        Op::Accuse(case.map(|item| self.named(item)))
    }

    pub(super) fn case_words(&self, case: Case) -> Text {
        let [who, what, place] = case.map(|item| &self.item(item).name);
        text!(
            "{who}，在{place}，用{what}",
            "{who}, with the {what}, in the {place}",
            who = who,
            what = what,
            place = place
        )
    }

    pub(super) fn verdict(&self, state: &State) -> Text {
        let truth = self.case_words(state.truth);
        if state.won() {
            text!(
                "屋里静了很久，然后有人点了点头。破案了：{truth}。",
                "A long silence, then a nod. Solved: {truth}.",
                truth = truth
            )
        } else {
            text!(
                "错了，真凶已搭早班船离开。真相是：{truth}。",
                "Wrong, and the culprit has caught the early boat. It was {truth}.",
                truth = truth
            )
        }
    }

    pub(super) fn ids(&self, items: impl IntoIterator<Item = u8>) -> Vec<String> {
        items.into_iter().map(|item| (*self.item(item).id).to_owned()).collect()
    }

    pub(super) fn mark(&self, state: &mut State, item: u8, strike: bool, log: &mut Log<Self>) -> Result<(), Text> {
        if state.is_struck(item) == strike {
            return Err(text!("表上已经是这样了。", "The sheet says so already."));
        }
        state.eliminated += state.cases_resting_on(item) * if strike { 1 } else { -1 };
        state.struck ^= 1 << item;
        let (left, name) = (candidates(state.struck), &self.item(item).name);
        state.falling.push(left);
        if strike {
            log.event("strike", || {
                text!("划掉{name}，还剩 {left} 种可能。", "Struck off: {name}. Cases left: {left}.", name = name)
            });
        } else {
            log.event("restore", || {
                text!("恢复{name}，还剩 {left} 种可能。", "Brought back: {name}. Cases left: {left}.", name = name)
            });
        }
        Ok(())
    }
}
