//! The fields of a detective spec.

use super::{Detective, Item};
use crate::games::text::names::{Names, or_id};
use crate::{Fields, Result, Text, error, text};

const OPENING: Text = Text::new(
    "雪夜，湖心旅馆的老板被人敲昏，醒来什么也不记得。是谁，用什么，在哪里？",
    "On a snowy night at the Lake Hotel, someone knocked the landlord out cold. He remembers nothing. Who, with what, and where?",
);

fn read_item(fields: &mut Fields<'_>) -> Item {
    let id = fields.string("id", "", 40, text!("操作里用的 id，不含空格", "Its id in ops, without spaces"));
    let name = fields.phrase("name", &Text::default(), text!("名字；留空则用 id", "Its name; empty for the id"));
    let name = or_id(&name, &id);
    let clue = fields.phrase("clue", &Text::default(), text!("排除它的线索", "The clue that rules it out"));
    let clue = if clue.is_empty() { text!("可以排除{name}。", "Ruled out: {name}.", name = name) } else { clue };
    Item { id: id.into(), name, clue }
}

/// An id is one word of an op, and names one item among all twelve.
fn declare(id: &str, ids: &mut Names) -> Result<u32> {
    if id.contains(char::is_whitespace) {
        return Err(error!("id 不能含空格", "an id cannot hold spaces"));
    }
    ids.declare(id)
}

pub(super) fn read(fields: &mut Fields<'_>) -> Result<Detective> {
    let clues = fields.int("params.clues", 9, 0..=9, text!("给出几条线索", "How many clues the player gets"));
    let opening = fields.phrase("opening", &OPENING, text!("案情", "The case, as it is first told"));
    let mut column = |path, default, about| (path, fields.list(path, default, 4..=4, about, read_item));
    let columns = [
        column("suspects", include_str!("suspects.json"), text!("嫌疑人", "The suspects")),
        column("weapons", include_str!("weapons.json"), text!("凶器", "The weapons")),
        column("rooms", include_str!("rooms.json"), text!("房间", "The rooms")),
    ];
    let (mut items, mut ids) = (Vec::new(), Names::default());
    for (path, column) in columns {
        for (index, item) in column.into_iter().enumerate() {
            declare(&item.id, &mut ids).map_err(|cause| cause.at(&format!("{path}.{index}.id")))?;
            items.push(item);
        }
    }
    Ok(Detective { items, opening, clues })
}
