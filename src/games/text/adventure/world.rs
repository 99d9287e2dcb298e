//! The world as the spec gives it: rooms, exits and items.

use super::parser::{Direction, Nouns, fold};
use crate::games::text::limits::Parts;
use crate::games::text::names::{LONGEST_ID, Names, fill_blanks};
use crate::{Fields, Lang, Result, Text, error, text};
use std::ops::Range;

const MOST_ROOMS: usize = 200_000;
pub(super) const ITEMS_A_ROOM: usize = 32;

pub(super) struct Exit {
    pub direction: Direction,
    /// The id that the author wrote, and the room if there is one. A dangling exit loads, for the lint to report.
    pub target: String,
    pub to: Option<u32>,
    /// The id of the item that opens it, or empty; and the item if there is one.
    pub requires: String,
    pub key: Option<u32>,
}

pub(super) struct Item {
    pub id: String,
    pub name: Text,
    pub description: Text,
    pub wins: bool,
    /// Its id, then its name in each language, folded as input is.
    pub nouns: [String; 3],
}

pub(super) struct Room {
    pub id: String,
    pub name: Text,
    pub description: Text,
    pub exits: Vec<Exit>,
    /// The items that start here.
    pub items: Range<u32>,
}

pub(super) struct World {
    pub rooms: Vec<Room>,
    pub items: Vec<Item>,
    pub nouns: Nouns,
    pub start: u32,
}

/// The id, name and description that rooms and items both have.
fn read_identity(fields: &mut Fields<'_>) -> (String, Text, Text) {
    let id = fields.string(
        "id",
        "",
        LONGEST_ID,
        text!(
            "唯一的 id；留空则是 room 或 item 加序号",
            "An id of its own; empty for \"room\" or \"item\" and its index"
        ),
    );
    let name = fields.phrase("name", &Text::default(), text!("名字；留空则用 id", "Its name; empty for the id"));
    let description = fields.phrase("description", &Text::default(), text!("描述", "Its description"));
    (id, name, description)
}

fn read_exit(fields: &mut Fields<'_>) -> Exit {
    let directions = Direction::ALL.map(|direction| (direction.bearing().word, direction.name(), direction));
    Exit {
        direction: fields.options("direction", &directions, text!("方向", "The direction")),
        target: fields.string("to", "", LONGEST_ID, text!("通向的房间的 id", "The id of the room that it leads to")),
        requires: fields.string(
            "requires",
            "",
            LONGEST_ID,
            text!("通过时须带着的物品的 id", "The id of an item needed to pass"),
        ),
        to: None,
        key: None,
    }
}

fn read_item(fields: &mut Fields<'_>) -> Item {
    let (id, name, description) = read_identity(fields);
    let wins = fields.flag("wins", false, text!("拿到它就获胜", "Taking it wins"));
    Item { id, name, description, wins, nouns: Default::default() }
}

fn read_room(fields: &mut Fields<'_>, parts: &Parts) -> (Room, Vec<Item>) {
    let (id, name, description) = read_identity(fields);
    let exits = parts.list(fields, "exits", Direction::ALL.len(), text!("出口", "The exits"), read_exit);
    let items =
        parts.list(fields, "items", ITEMS_A_ROOM, text!("放在这里的物品", "The items that lie here"), read_item);
    (Room { id, name, description, exits, items: 0..0 }, items)
}

impl Room {
    /// An exit with no target is still being written: the lint reports it, and play ignores it.
    fn exits_towards(&self, direction: Direction) -> impl Iterator<Item = &Exit> {
        self.exits.iter().filter(move |exit| exit.direction == direction && !exit.target.is_empty())
    }

    pub fn exit(&self, direction: Direction) -> Option<&Exit> {
        self.exits_towards(direction).next()
    }

    fn check_exits(&self) -> Result<()> {
        let is_repeated = |direction: &Direction| self.exits_towards(*direction).count() > 1;
        let Some(direction) = Direction::ALL.into_iter().find(is_repeated) else { return Ok(()) };
        let id = &self.id;
        Err(error!("房间“{id}”有两个向{way}的出口", "the room \"{id}\" has two exits {way}", way = direction.name()))
    }
}

impl World {
    pub fn read(fields: &mut Fields<'_>) -> Result<Self> {
        let start = fields.string(
            "state.room",
            "",
            LONGEST_ID,
            text!("起点的 id；留空则是第一个房间", "The id of the start; empty for the first room"),
        );
        let parts = Parts::default();
        let entries = fields.list(
            "rooms",
            include_str!("rooms.json"),
            1..=MOST_ROOMS,
            text!("世界里的房间", "The world's rooms"),
            |room| read_room(room, &parts),
        );
        parts.add(entries.len());
        parts.check(&text!("房间、出口和物品", "rooms, exits and items")).map_err(|cause| cause.at("rooms"))?;
        let mut world = Self { rooms: Vec::new(), items: Vec::new(), nouns: Nouns::new(), start: 0 };
        let (mut room_ids, mut item_ids) = (Names::default(), Names::default());
        for (index, (mut room, items)) in entries.into_iter().enumerate() {
            fill_blanks(&mut room.id, &mut room.name, "room", index);
            room_ids.declare(&room.id).map_err(|cause| cause.at(&format!("rooms.{index}.id")))?;
            room.check_exits().map_err(|cause| cause.at(&format!("rooms.{index}.exits")))?;
            let first = world.items.len() as u32;
            for (place, mut item) in items.into_iter().enumerate() {
                fill_blanks(&mut item.id, &mut item.name, "item", world.items.len());
                // Players type an item's id, so two that fold alike are the same.
                item_ids
                    .declare(&fold(&item.id))
                    .map_err(|cause| cause.at(&format!("rooms.{index}.items.{place}.id")))?;
                item.nouns = [&item.id, item.name.get(Lang::Zh), item.name.get(Lang::En)].map(fold);
                world.nouns.extend(item.nouns.clone());
                world.items.push(item);
            }
            room.items = first..world.items.len() as u32;
            world.rooms.push(room);
        }
        for exit in world.rooms.iter_mut().flat_map(|room| &mut room.exits) {
            (exit.to, exit.key) = (room_ids.get(&exit.target), item_ids.get(&fold(&exit.requires)));
        }
        world.start = room_ids.start(&start).map_err(|cause| cause.at("state.room"))?;
        Ok(world)
    }

    pub fn room(&self, room: u32) -> &Room {
        &self.rooms[room as usize]
    }

    pub fn item(&self, item: u32) -> &Item {
        &self.items[item as usize]
    }
}

impl Exit {
    /// Where the exit leads for someone who `holds` certain items.
    pub fn passable(&self, holds: &dyn Fn(u32) -> bool) -> Option<u32> {
        self.to.filter(|_| self.requires.is_empty() || self.key.is_some_and(holds))
    }

    /// What is wrong with the exit, if it names a room or an item that does not exist.
    pub fn fault(&self) -> Option<Text> {
        let Self { target, requires, .. } = self;
        let way = self.direction.name();
        if self.to.is_none() {
            Some(text!(
                "向{way}的出口通向不存在的“{target}”",
                "the exit {way} leads to \"{target}\", which does not exist",
                way = way
            ))
        } else if self.key.is_none() && !requires.is_empty() {
            Some(text!(
                "向{way}的出口需要不存在的“{requires}”",
                "the exit {way} requires \"{requires}\", which does not exist",
                way = way
            ))
        } else {
            None
        }
    }
}
