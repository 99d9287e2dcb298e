//! What each command does, and the reply that it gets.

use super::parser::{Direction, Intent};
use super::world::{Exit, ITEMS_A_ROOM, Room};
use super::{Adventure, Move, Op, State};
use crate::kernel::error::excerpt;
use crate::{Lang, Log, Text, text};

impl Adventure {
    pub(super) fn here(&self, state: &State) -> &Room {
        self.world.room(state.room)
    }

    pub(super) fn op(&self, step: Move) -> Op {
        match step {
            Move::Go(direction) => Op { typed: direction.bearing().op.into(), intent: Intent::Go(direction) },
            Move::Take(item) => {
                let item = self.world.item(item);
                Op { typed: format!("take {}", item.id.trim()).into(), intent: Intent::Take(Some(item.id_noun)) }
            }
        }
    }

    pub(super) fn items_in(&self, state: &State, room: u32) -> impl Iterator<Item = u32> {
        self.world.room(room).items.clone().filter(|item| !state.holds(*item))
    }

    pub(super) fn open_exits(&self, state: &State) -> impl Iterator<Item = Direction> {
        let exits = self.here(state).exits.iter();
        exits.filter(|exit| exit.passable(&|item| state.holds(item)).is_some()).map(|exit| exit.direction)
    }

    pub(super) fn moves(&self, state: &State) -> impl Iterator<Item = Move> {
        self.open_exits(state).map(Move::Go).chain(self.items_in(state, state.room).map(Move::Take))
    }

    /// The item here that a noun means. An id wins over another item's name.
    fn item_called(&self, state: &State, noun: Option<u32>) -> Option<u32> {
        let (noun, here) = (noun?, || self.items_in(state, state.room));
        let by_id = here().find(|item| self.world.item(*item).id_noun == noun);
        by_id.or_else(|| here().find(|item| self.world.item(*item).name_nouns.contains(&noun)))
    }

    /// A list of items. It stays short, since a page keeps hundreds of such lines.
    pub(super) fn names(&self, items: &mut dyn Iterator<Item = u32>) -> Text {
        const MOST_LISTED: usize = 4 * ITEMS_A_ROOM;
        let name = |item| Text::each(|lang| excerpt(self.world.item(item).name.get(lang)));
        let listed = Text::list(&items.take(MOST_LISTED).map(name).collect::<Vec<_>>());
        match items.count() {
            0 => listed,
            more => text!("{listed}，另有 {more} 件", "{listed} and {more} more", listed = listed),
        }
    }

    pub(super) fn room_line(&self, state: &State) -> Text {
        let (room, items) = (self.here(state), self.names(&mut self.items_in(state, state.room)));
        let items = if items.is_empty() {
            items
        } else {
            text!("\n这里有：{items}。", "\nYou see: {items}.", items = items)
        };
        text!(
            "【{name}】{about}{items}",
            "[{name}] {about}{items}",
            name = room.name,
            about = room.description,
            items = items
        )
    }

    pub(super) fn carried(&self, state: &State) -> Text {
        match self.names(&mut state.inventory.iter().copied()) {
            items if items.is_empty() => text!("你两手空空。", "Your hands are empty."),
            items => text!("你带着：{items}。", "You are carrying: {items}.", items = items),
        }
    }

    /// The command as a player of each language would type it.
    pub(super) fn words(&self, state: &State, op: &Op) -> Text {
        match op.intent {
            Intent::Look => text!("看", "look"),
            Intent::Inventory => text!("背包", "inv"),
            Intent::Help => text!("帮助", "help"),
            Intent::Go(direction) => text!("往{way}", "go {way}", way = direction.name()),
            Intent::Take(noun) => match self.item_called(state, noun) {
                Some(item) => text!("拿{item}", "take {item}", item = self.world.item(item).name),
                None => Text::plain(op),
            },
            Intent::Reset | Intent::Unknown => Text::plain(op),
        }
    }

    /// The input after `>`. Buttons send English, so a Chinese log says what that means.
    pub(super) fn echo(&self, state: &State, op: &Op) -> Text {
        let meaning = self.words(state, op);
        let (meaning, typed) = (meaning.get(Lang::Zh), &op.typed);
        if typed.is_ascii() && meaning != typed {
            text!("> {typed}（{meaning}）", "> {typed}")
        } else {
            text!("> {typed}", "> {typed}")
        }
    }

    fn why_shut(&self, state: &State, exit: &Exit) -> Text {
        if let Some(cause) = exit.fault() {
            let id = &self.here(state).id;
            return text!(
                "这个世界还没造完：“{id}”{cause}。",
                "The world is unfinished: in \"{id}\", {cause}.",
                cause = cause
            );
        }
        let key = self.names(&mut exit.key.into_iter());
        text!("那边锁着，需要：{key}。", "That way is locked. It needs: {key}.", key = key)
    }

    pub(super) fn go(&self, state: &mut State, direction: Direction, log: &mut Log<Self>) {
        let Some(exit) = self.here(state).exit(direction) else {
            return log.event("reply", || text!("那边没有路。", "You cannot go that way."));
        };
        let Some(room) = exit.passable(&|item| state.holds(item)) else {
            return log.event("reply", || self.why_shut(state, exit));
        };
        (state.room, state.seen[room as usize]) = (room, 1);
        state.path.push(room);
        log.event("room", || self.room_line(state));
    }

    pub(super) fn take(&self, state: &mut State, noun: Option<u32>, log: &mut Log<Self>) {
        let Some(index) = self.item_called(state, noun) else {
            return log.event("reply", || text!("这里没有这样东西。", "There is no such thing here."));
        };
        let item = self.world.item(index);
        (state.lying[index as usize], state.won) = (0, item.wins);
        state.inventory.push(index);
        log.event("take", || {
            text!("你拿起了{name}。{about}", "Taken: {name}. {about}", name = item.name, about = item.description)
        });
        if item.wins {
            log.event("win", || text!("你赢了。", "You have won."));
        }
    }

    pub(super) fn inventory_ids(&self, state: &State) -> Vec<String> {
        state.inventory.iter().map(|item| self.world.item(*item).id.clone()).collect()
    }
}
