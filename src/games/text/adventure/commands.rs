//! What each command does, and the reply that it gets.

use super::nouns::mentions;
use super::parser::{Direction, Intent, Object, Verb, fold};
use super::world::{Exit, ITEMS_A_ROOM, Item, Room};
use super::{Adventure, Dropped, Move, Op, State, about};
use crate::games::text::names::unaccented;
use crate::kernel::error::excerpt;
use crate::{Game, History, Lang, Log, Text, text};

pub(super) const NOT_FOLLOWED: Text =
    Text::new("没听懂。输入“帮助”看看能做什么。", "I do not follow. Type \"help\" for the words I know.");

impl Adventure {
    pub(super) fn here(&self, state: &State) -> &Room {
        self.world.room(state.room)
    }

    pub(super) fn op(&self, step: Move) -> Op {
        match step {
            Move::Go(direction) => Op { typed: direction.bearing().op.into(), intent: Intent::Go(direction) },
            Move::Take(item) => {
                let item = self.world.item(item);
                let intent = Intent::Act(Verb::Take, Object::Name(item.nouns[0].clone()));
                Op { typed: format!("take {}", item.id.trim()).into(), intent }
            }
        }
    }

    pub(super) fn items_in(&self, state: &State, room: u32) -> impl Iterator<Item = u32> {
        let dropped = state.dropped.iter().filter(move |dropped| dropped.room == room).map(|dropped| dropped.item);
        self.world.room(room).items.clone().filter(|item| state.lying[*item as usize] == 1).chain(dropped)
    }

    pub(super) fn open_exits(&self, state: &State) -> impl Iterator<Item = Direction> {
        let exits = self.here(state).exits.iter();
        exits.filter(|exit| exit.passable(&|item| state.holds(item)).is_some()).map(|exit| exit.direction)
    }

    pub(super) fn moves(&self, state: &State) -> impl Iterator<Item = Move> {
        self.open_exits(state).map(Move::Go).chain(self.items_in(state, state.room).map(Move::Take))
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
        match &op.intent {
            Intent::Look => text!("看", "look"),
            Intent::Inventory => text!("背包", "inv"),
            Intent::Help => text!("帮助", "help"),
            Intent::Go(direction) => text!("往{way}", "go {way}", way = direction.name()),
            Intent::Act(Verb::Take, Object::Name(name)) => match self.lying_called(state, name) {
                Some(item) => text!("拿{item}", "take {item}", item = self.world.item(item).name),
                None => Text::plain(op),
            },
            _ => Text::plain(op),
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

    /// Does what was asked, and says whether it could.
    pub(super) fn obey(&self, state: &mut State, intent: &Intent, log: &mut Log<Self>) -> bool {
        let mut outcome = Ok(());
        match intent {
            Intent::Look => log.event("room", || self.room_line(state)),
            Intent::Go(direction) => outcome = self.go(state, *direction, log),
            Intent::Enter(name) => outcome = self.way_to(state, name).and_then(|way| self.go(state, way, log)),
            Intent::Act(verb, object) => outcome = self.act(state, *verb, object, log),
            Intent::Inventory => log.event("reply", || self.carried(state)),
            Intent::Help => log.event("reply", || if self.reads_sentences { about::HELP } else { about::SHORT_HELP }),
            Intent::Reset => *state = self.start(0, log),
            Intent::Several(intents) => return intents.iter().all(|next| !state.won && self.obey(state, next, log)),
            Intent::Unknown => outcome = Err(NOT_FOLLOWED),
        }
        outcome.map_err(|reply| log.event("reply", || reply)).is_ok()
    }

    fn go(&self, state: &mut State, direction: Direction, log: &mut Log<Self>) -> Result<(), Text> {
        let exit = self.here(state).exit(direction).ok_or(text!("那边没有路。", "You cannot go that way."))?;
        let room = exit.passable(&|item| state.holds(item)).ok_or_else(|| self.why_shut(state, exit))?;
        (state.room, state.seen[room as usize]) = (room, 1);
        state.path.push(room);
        log.event("room", || self.room_line(state));
        Ok(())
    }

    /// The way to the one room next door that has this name.
    fn way_to(&self, state: &State, name: &str) -> Result<Direction, Text> {
        let (exits, name) = (&self.here(state).exits, &unaccented(name));
        let ways = |fits: &dyn Fn(&str) -> bool| -> Vec<Direction> {
            let is_called = |room: &Room| {
                [&room.id, room.name.get(Lang::Zh), room.name.get(Lang::En)]
                    .iter()
                    .any(|own| fits(&unaccented(&fold(own))))
            };
            let leads_there = |exit: &&Exit| exit.to.is_some_and(|to| is_called(self.world.room(to)));
            exits.iter().filter(leads_there).map(|exit| exit.direction).collect()
        };
        match (&ways(&|own| own == name)[..], &ways(&|own| mentions(own, name))[..]) {
            ([way, ..], _) | (_, [way]) => Ok(*way),
            _ if exits.is_empty() => Err(text!("这里没有出口。", "There is no way out of here.")),
            _ => Err(text!(
                "没听懂要去哪里。这里的出口：{exits}。",
                "I do not follow where to. The exits here: {exits}.",
                exits = Text::list(&exits.iter().map(|exit| exit.direction.name()).collect::<Vec<_>>())
            )),
        }
    }

    fn act(&self, state: &mut State, verb: Verb, object: &Object, log: &mut Log<Self>) -> Result<(), Text> {
        let items = self.items_meant(state, verb, object)?;
        for &item in &items {
            match verb {
                _ if state.won => break,
                Verb::Take => self.take(state, item, log),
                Verb::Drop => self.put_down(state, item, log),
                Verb::Examine => log.event("reply", || self.item_line(item)),
            }
        }
        if let [item] = items[..] {
            state.it = Some(item);
        }
        Ok(())
    }

    fn item_line(&self, item: u32) -> Text {
        let Item { name, description, .. } = self.world.item(item);
        let plain = text!("看不出有什么特别。", "You see nothing special about it.");
        let about = if description.is_empty() { &plain } else { description };
        text!("{name}：{about}", "{name}: {about}", name = name, about = about)
    }

    fn take(&self, state: &mut State, index: u32, log: &mut Log<Self>) {
        let item = self.world.item(index);
        if state.holds(index) {
            return log.event("reply", || text!("你已经带着{name}了。", "Already carried: {name}.", name = item.name));
        }
        (state.lying[index as usize], state.won, state.handled) = (0, item.wins, state.handled + 1);
        state.dropped.retain(|dropped| dropped.item != index);
        state.inventory.push(index);
        log.event("take", || {
            text!("你拿起了{name}。{about}", "Taken: {name}. {about}", name = item.name, about = item.description)
        });
        if item.wins {
            log.event("win", || text!("你赢了。", "You have won."));
        }
    }

    fn put_down(&self, state: &mut State, item: u32, log: &mut Log<Self>) {
        let name = &self.world.item(item).name;
        if !state.holds(item) {
            return log.event("reply", || {
                text!("{name}不在你身上，就在这里放着。", "Lying here already: {name}.", name = name)
            });
        }
        let mut kept = History::default();
        state.inventory.iter().filter(|carried| **carried != item).for_each(|carried| kept.push(*carried));
        (state.inventory, state.handled) = (kept, state.handled + 1);
        state.dropped.push(Dropped { item, room: state.room });
        log.event("drop", || text!("你放下了{name}。", "Dropped: {name}.", name = name));
    }

    pub(super) fn inventory_ids(&self, state: &State) -> Vec<String> {
        state.inventory.iter().map(|item| self.world.item(*item).id.clone()).collect()
    }
}
