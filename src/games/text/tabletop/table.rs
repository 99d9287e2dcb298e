//! What each entry does to the table, and how the log words it.

use super::op::{Deed, Op};
use super::stamp::Stamp;
use super::{Member, Note, State, branch_by};
use crate::kernel::error::excerpt;
use crate::{Text, text};

const LARGEST_PARTY: usize = 100;

impl State {
    pub(super) fn last_total(&self) -> i64 {
        self.faces.iter().map(|face| i64::from(*face)).sum()
    }

    /// The totals add up to what the count of each face says.
    pub(super) fn is_conserved(&self) -> bool {
        (1..).zip(self.face_counts).map(|(face, count)| face * i64::from(count)).sum::<i64>() == self.pips
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.party.iter().position(|member| member.name == name)
    }

    fn roll(&mut self, count: u8, sides: u8, time: Option<Stamp>) {
        let mut stream = self.chance.throw(time).branch(sides.into());
        self.faces.clear();
        for _ in 0..count {
            let face = stream.roll(sides.into()) as u8;
            self.faces.push(face);
            self.face_counts[usize::from(face) - 1] += 1;
        }
        (self.sides, self.rolls, self.dice) = (sides, self.rolls + 1, self.dice + i64::from(count));
        self.pips += self.last_total();
    }

    fn roll_initiative(&mut self, time: Option<Stamp>) {
        let stream = self.chance.throw(time);
        for mut member in std::mem::take(&mut self.party) {
            member.face = Some(branch_by(&stream, &member.name).roll(20) as u8);
            self.party.insert(self.party.partition_point(|ahead| ahead.rank() >= member.rank()), member);
        }
        (self.pointer, self.round) = (0, 1);
    }

    fn remove(&mut self, index: usize) {
        self.party.remove(index);
        self.pointer -= u8::from(index < self.pointer.into());
        if self.party.is_empty() {
            (self.pointer, self.round) = (0, 0);
        }
        self.wrap();
    }

    /// A pointer past the last name begins the next round.
    fn wrap(&mut self) {
        if self.pointer > 0 && usize::from(self.pointer) == self.party.len() {
            (self.pointer, self.round) = (0, self.round + 1);
        }
    }

    /// Does the deed and returns the name of its event.
    pub(super) fn perform(&mut self, op: &Op) -> Result<&'static str, Text> {
        Ok(match &op.deed {
            Deed::Note(text) => {
                self.notes.push(Note { time: op.time, text: text.clone() }.into());
                "note"
            }
            &Deed::Roll { count, sides } => {
                self.roll(count, sides, op.time);
                "roll"
            }
            Deed::Add { name, .. } if self.position(name).is_some() => {
                let name = excerpt(name);
                return Err(text!("先攻表里已经有“{name}”了。", "\"{name}\" is on the list already."));
            }
            Deed::Add { .. } if self.party.len() == LARGEST_PARTY => {
                return Err(text!("先攻表最多 {LARGEST_PARTY} 人。", "The list holds at most {LARGEST_PARTY} names."));
            }
            Deed::Add { modifier, name } => {
                self.party.push(Member { name: name.clone(), modifier: *modifier, face: None });
                "add"
            }
            Deed::Remove(name) => {
                let (index, name) = (self.position(name), excerpt(name));
                self.remove(index.ok_or_else(|| text!("先攻表里没有“{name}”。", "\"{name}\" is not on the list."))?);
                "remove"
            }
            Deed::Initiative if self.party.is_empty() => {
                return Err(text!("先攻表还是空的。", "The initiative list is empty."));
            }
            Deed::Initiative => {
                self.roll_initiative(op.time);
                "initiative"
            }
            Deed::Next if self.round == 0 => return Err(text!("请先掷先攻。", "Roll initiative first.")),
            Deed::Next => {
                self.pointer += 1;
                self.wrap();
                "turn"
            }
        })
    }

    pub(super) fn whose_turn(&self) -> Text {
        let name = excerpt(self.party.get(usize::from(self.pointer)).map_or("", |member| &member.name));
        let round = self.round;
        text!("第 {round} 轮，轮到 {name}。", "Round {round}: {name} is up.")
    }

    pub(super) fn order(&self) -> Text {
        let entry = |member: &Member| {
            let (name, modifier) = (excerpt(&member.name), member.modifier);
            match member.face.zip(member.total()) {
                Some((face, total)) => {
                    text!("{name} {total}（{face}{modifier:+}）", "{name} {total} ({face}{modifier:+})")
                }
                None => text!("{name}（{modifier:+}）", "{name} ({modifier:+})"),
            }
        };
        text!(
            "先攻：{order}",
            "Initiative: {order}",
            order = Text::list(&self.party.iter().map(entry).collect::<Vec<_>>())
        )
    }

    fn last_roll(&self) -> Text {
        let faces: Vec<String> = self.faces.iter().map(u8::to_string).collect();
        let (count, sides, total) = (faces.len(), self.sides, self.last_total());
        let sum = if count > 1 { format!("{} = {total}", faces.join(" + ")) } else { faces.join("") };
        text!("掷 {count}d{sides}：{sum}", "Rolled {count}d{sides}: {sum}")
    }

    /// The log's line for a deed that has just been done. The date is given when it changes.
    pub(super) fn line(&self, op: &Op) -> Text {
        let words = match &op.deed {
            Deed::Note(text) => Text::plain(text),
            Deed::Roll { .. } => self.last_roll(),
            Deed::Add { modifier, name } => {
                text!("{name}（{modifier:+}）加入先攻表。", "{name} ({modifier:+}) joins the list.")
            }
            Deed::Remove(name) => text!("{name} 离开先攻表。", "{name} leaves the list."),
            Deed::Initiative => self.order(),
            Deed::Next => self.whose_turn(),
        };
        let Some(time) = &op.time else { return words };
        let is_same_day = self.latest.is_some_and(|latest| latest.date() == time.date());
        let (date, minute) = (if is_same_day { String::new() } else { format!("{}\n", time.date()) }, time.minute());
        text!("{date}{minute}  {words}", "{date}{minute}  {words}", words = words)
    }
}
