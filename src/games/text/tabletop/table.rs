//! What each entry does to the table, and how the log words it.

use super::op::{Deed, Op};
use super::roll::{Die, Roll, branch_by};
use super::{Member, Note, State};
use crate::kernel::error::excerpt;
use crate::{Rng, Text, text};

const LARGEST_PARTY: usize = 100;

impl State {
    pub(super) fn last_dice(&self) -> &[Die] {
        self.last_roll.as_ref().map_or(&[], |roll| &roll.dice)
    }

    pub(super) fn last_total(&self) -> i64 {
        self.last_roll.as_ref().map_or(0, Roll::total)
    }

    /// The totals add up to what the modifiers and the count of each face say.
    pub(super) fn is_conserved(&self) -> bool {
        let faces: i64 = (1..).zip(self.face_counts).map(|(face, count)| face * i64::from(count)).sum();
        faces + self.bonuses == self.pips
    }

    /// Those who joined after initiative was rolled, and have not rolled since.
    pub(super) fn latecomers(&self) -> impl Iterator<Item = &Member> {
        self.party.iter().filter(|member| self.round > 0 && member.face.is_none())
    }

    fn position(&self, name: &str) -> Result<usize, Text> {
        self.party.iter().position(|member| member.name == name).ok_or_else(|| {
            let name = excerpt(name);
            text!("先攻表里没有“{name}”。", "\"{name}\" is not on the list.")
        })
    }

    fn record(&mut self, roll: Roll) {
        for die in &roll.dice {
            self.face_counts[usize::from(die.face) - 1] += i32::from(die.weight);
        }
        self.rolls += 1;
        self.dice += roll.dice.len() as i64;
        self.bonuses += roll.asked.bonus;
        self.pips += roll.total();
        self.last_roll = Some(roll);
    }

    /// Rolls for a member who is off the list, and puts them in their place, which it returns.
    fn seat(&mut self, mut member: Member, chance: &Rng) -> usize {
        member.face = Some(branch_by(chance, &member.name).roll(20) as u8);
        let place = self.party.partition_point(|ahead| ahead.rank() >= member.rank());
        self.party.insert(place, member);
        place
    }

    fn roll_initiative(&mut self, chance: &Rng) {
        for member in std::mem::take(&mut self.party) {
            self.seat(member, chance);
        }
        (self.pointer, self.round) = (0, 1);
    }

    /// Whoever is up stays up.
    fn roll_alone(&mut self, from: usize, chance: &Rng) {
        let (member, pointer) = (self.party.remove(from), usize::from(self.pointer));
        let to = self.seat(member, chance);
        let among_others = pointer - usize::from(from < pointer);
        self.pointer = if pointer == from { to } else { among_others + usize::from(to <= among_others) } as u8;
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
            Deed::Roll(dice) => {
                let chance = self.chance.throw(op);
                self.record(Roll::new(dice, &chance));
                "roll"
            }
            Deed::Add { name, .. } if self.position(name).is_ok() => {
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
                self.remove(self.position(name)?);
                "remove"
            }
            Deed::Initiative if self.party.is_empty() => {
                return Err(text!("先攻表还是空的。", "The initiative list is empty."));
            }
            Deed::Initiative => {
                let chance = self.chance.throw(op);
                self.roll_initiative(&chance);
                "initiative"
            }
            Deed::Next | Deed::InitiativeOf(_) if self.round == 0 => {
                return Err(text!("请先掷先攻。", "Roll initiative first."));
            }
            Deed::InitiativeOf(name) => {
                let (place, chance) = (self.position(name)?, self.chance.throw(op));
                self.roll_alone(place, &chance);
                "initiative"
            }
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
        order_of(self.party.iter())
    }

    /// The log's line for a deed that has just been done. The date is given when it changes.
    pub(super) fn line(&self, op: &Op) -> Text {
        let words = match &op.deed {
            Deed::Note(text) => Text::plain(text),
            Deed::Roll(_) => self.last_roll.as_ref().map(Roll::line).unwrap_or_default(),
            Deed::Add { modifier, name } => {
                text!("{name}（{modifier:+}）加入先攻表。", "{name} ({modifier:+}) joins the list.")
            }
            Deed::Remove(name) => text!("{name} 离开先攻表。", "{name} leaves the list."),
            Deed::Initiative => self.order(),
            Deed::InitiativeOf(name) => order_of(self.party.iter().filter(|member| member.name == *name)),
            Deed::Next => self.whose_turn(),
        };
        let Some(time) = &op.time else { return words };
        let is_same_day = self.latest.is_some_and(|latest| latest.date == time.date);
        let (date, minute) = (if is_same_day { String::new() } else { format!("{}\n", time.date) }, time.minute());
        text!("{date}{minute}  {words}", "{date}{minute}  {words}", words = words)
    }
}

fn order_of<'a>(members: impl Iterator<Item = &'a Member>) -> Text {
    let entry = |member: &Member| {
        let (name, modifier) = (excerpt(&member.name), member.modifier);
        match member.face.zip(member.total()) {
            Some((face, total)) => text!("{name} {total}（{face}{modifier:+}）", "{name} {total} ({face}{modifier:+})"),
            None => text!("{name}（{modifier:+}）", "{name} ({modifier:+})"),
        }
    };
    let order = Text::list(&members.map(entry).collect::<Vec<_>>());
    text!("先攻：{order}", "Initiative: {order}", order = order)
}
