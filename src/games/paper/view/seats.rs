//! Who sits where, and who may look at the screen.

use super::super::settings::{POLICIES, POLICY_PATHS, Settings};
use super::super::table::{Table, letter};
use super::form::Draft;
use crate::scene::{Action, Control, Host, Input};
use crate::{Text, text};

/// Each way to fill the seats: its id, which seats are bots, and its name.
const SEATINGS: [(&str, [bool; 2], Text); 4] = [
    ("a", [false, true], Text::new("我是 A，对战机器人", "I play A against a bot")),
    ("b", [true, false], Text::new("我是 B，对战机器人", "I play B against a bot")),
    ("two", [false, false], Text::new("两人共用一块屏幕", "Two people, one screen")),
    ("bots", [true, true], Text::new("观看机器人对战", "Watch two bots")),
];
/// In the order of [`POLICIES`].
const POLICY_NAMES: [Text; 6] = [
    Text::new("经验法则", "Rules of thumb"),
    Text::new("树搜索", "Tree search"),
    Text::new("随机", "Random"),
    Text::new("避战", "Timid"),
    Text::new("存钱", "Saver"),
    Text::new("节俭", "Thrifty"),
];
const BOT_COMMANDS: [&str; 2] = ["botA", "botB"];

#[derive(Default)]
pub(in super::super) struct Ui {
    /// A place in [`SEATINGS`].
    seating: usize,
    /// Between two people, the one who has the screen to themselves.
    holder: Option<u8>,
    pub(super) draft: Draft,
}

impl Ui {
    /// A person in this seat, against a bot.
    #[cfg(test)]
    pub fn alone_at(seat: u8) -> Self {
        Self { seating: seat.into(), ..Self::default() }
    }

    pub(super) fn is_bot(&self, seat: u8) -> bool {
        SEATINGS[self.seating].1[usize::from(seat)]
    }

    /// The seat whose secrets may be shown.
    pub(super) fn viewer(&self) -> Option<u8> {
        match SEATINGS[self.seating].1 {
            [false, false] => self.holder,
            [true, true] => None,
            [a_is_bot, _] => Some(a_is_bot.into()),
        }
    }

    /// The person who must take the screen before the game goes on.
    pub(super) fn awaited(&self, table: &Table, has_hands: bool) -> Option<u8> {
        secret_seat(table, has_hands).filter(|seat| !self.is_bot(*seat) && self.viewer() != Some(*seat))
    }

    pub(super) fn controls(&self, settings: &Settings) -> Vec<Control> {
        let seatings = SEATINGS.iter().map(|seating| (seating.0.to_owned(), seating.2.clone())).collect();
        let seats = Action::command("seats", "");
        let mut controls = vec![Control::select(text!("玩家", "Players"), seatings, SEATINGS[self.seating].0, seats)];
        for seat in (0..2).filter(|seat| self.is_bot(*seat as u8)) {
            let offered = POLICIES[..settings.policy_count].iter().zip(POLICY_NAMES);
            let (side, options) =
                (letter(seat as u8), offered.map(|(policy, name)| (policy.0.to_owned(), name)).collect());
            let (chosen, action) =
                (POLICIES[settings.policies[seat] as usize].0, Action::command(BOT_COMMANDS[seat], ""));
            controls.push(Control::select(text!("机器人 {side}", "Bot {side}"), options, chosen, action));
        }
        controls
    }

    pub(super) fn react(&mut self, table: &Table, has_hands: bool, input: Input<'_>, host: &mut Host<'_>) {
        match input {
            Input::Changed { .. } => {
                self.draft = Draft::default();
                self.holder.take_if(|holder| secret_seat(table, has_hands) != Some(*holder));
            }
            Input::Command("ready", _) => self.holder = secret_seat(table, has_hands),
            Input::Command("seats", id) => {
                *self = Self {
                    seating: SEATINGS.iter().position(|seating| seating.0 == id).unwrap_or(0),
                    ..Self::default()
                };
                // Bots answer only after a change that a player made.
                host.seek(host.playthrough().ops().len());
            }
            Input::Command(name, value) => match BOT_COMMANDS.iter().position(|command| *command == name) {
                Some(seat) => {
                    host.load(vec![(POLICY_PATHS[seat].to_owned(), value.into())], host.playthrough().ops().to_vec())
                }
                None => self.draft.react(table, name, value, host),
            },
            _ => {}
        }
    }
}

/// The seat to move, if its rival should not watch.
fn secret_seat(table: &Table, has_hands: bool) -> Option<u8> {
    table.ask.as_ref().filter(|ask| ask.sealed || has_hands).map(|ask| ask.seat)
}
