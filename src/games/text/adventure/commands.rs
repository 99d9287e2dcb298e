//! What each command does, and the reply that it gets.

use super::parser::{Direction, Intent};
use super::world::Room;
use super::{Adventure, Move, Op, State};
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
                Op { typed: format!("take {}", item.id.trim()).into(), intent: Intent::Take(Some(item.nouns[0])) }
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
        let noun = noun?;
        let among =
            |words| self.items_in(state, state.room).find(|item| self.world.item(*item).nouns[..words].contains(&noun));
        among(1).or_else(|| among(3))
    }

    pub(super) fn names(&self, items: &mut dyn Iterator<Item = u32>) -> Text {
        Text::list(&items.map(|item| self.world.item(item).name.clone()).collect::<Vec<_>>())
    }

    pub(super) fn view_of_room(&self, state: &State) -> Text {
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

    pub(super) fn go(&self, state: &mut State, direction: Direction, log: &mut Log<Self>) {
        let Some(exit) = self.here(state).exit(direction) else {
            return log.event("reply", || text!("那边没有路。", "You cannot go that way."));
        };
        let Some(room) = exit.passable(&|item| state.holds(item)) else {
            return log.event("reply", || match (exit.fault(), exit.key) {
                (None, Some(key)) => text!(
                    "那边锁着，需要：{key}。",
                    "That way is locked. It needs: {key}.",
                    key = self.world.item(key).name
                ),
                (cause, _) => {
                    let id = &self.here(state).id;
                    text!(
                        "这个世界还没造完：“{id}”{cause}。",
                        "The world is unfinished: in \"{id}\", {cause}.",
                        cause = cause.as_ref().unwrap_or(&Text::default())
                    )
                }
            });
        };
        (state.room, state.seen[room as usize]) = (room, 1);
        state.path.push(room);
        log.event("room", || self.view_of_room(state));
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

    pub(super) fn ids(&self, state: &State) -> Vec<String> {
        state.inventory.iter().map(|item| self.world.item(*item).id.clone()).collect()
    }
}
