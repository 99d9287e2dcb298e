//! Who sits where, and who may look at the screen.

use super::super::settings::{POLICIES, POLICY_PATHS, Settings};
use super::super::table::{Table, letter};
use super::form::Draft;
use crate::scene::{Action, Control, Host, Input};
use crate::{Text, text};
use serde::{Deserialize, Serialize};

/// A way to fill the seats.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Seating {
    #[default]
    A,
    B,
    Two,
    Bots,
}

/// Each seating's id and name, in the order of the enum.
const SEATINGS: [(&str, Text, Seating); 4] = [
    ("a", Text::new("我是 A，对战机器人", "I play A against a bot"), Seating::A),
    ("b", Text::new("我是 B，对战机器人", "I play B against a bot"), Seating::B),
    ("two", Text::new("两人共用一块屏幕", "Two people, one screen"), Seating::Two),
    ("bots", Text::new("观看机器人对战", "Watch two bots"), Seating::Bots),
];
const BOT_COMMANDS: [&str; 2] = ["botA", "botB"];
/// How long "I am B" stays shut after A's move: longer than the slowest double tap.
const PASSING_MILLIS: u32 = 700;

const RESEAT_WARNING: Text = Text::new(
    "请两位都来看：更换玩家会亮出这一局的手牌和暗选。两位都同意吗？",
    "Both players, please look: changing the players shows this game's hidden cards and secret choices. Do you both agree?",
);
const DEAL_SEEN: Text = Text::new(
    "这副手牌刚才可能已经亮过。想要谁都没见过的牌，请开新的一局。",
    "These hands may have been on show. For cards that nobody has seen, start a new game.",
);

#[derive(Default, Serialize, Deserialize)]
pub(in super::super) struct Ui {
    seating: Seating,
    pub(super) draft: Draft,
    /// Between two people, the one who has the screen to themselves. After a reload it could be either.
    #[serde(skip)]
    holder: Option<u8>,
    /// Whether the last holder has only just moved, and so is still looking.
    #[serde(skip)]
    is_passing: bool,
    /// The seating that waits for both players to agree.
    #[serde(skip)]
    proposed: Option<Seating>,
}

impl Ui {
    /// A person in this seat, against a bot.
    #[cfg(test)]
    pub fn alone_at(seat: u8) -> Self {
        Self { seating: [Seating::A, Seating::B][usize::from(seat)], ..Self::default() }
    }

    fn is_shared(&self) -> bool {
        self.seating == Seating::Two
    }

    pub(super) fn is_bot(&self, seat: u8) -> bool {
        !self.is_shared() && self.viewer() != Some(seat)
    }

    /// The seat whose secrets may be shown.
    pub(super) fn viewer(&self) -> Option<u8> {
        match self.seating {
            Seating::A => Some(0),
            Seating::B => Some(1),
            Seating::Two => self.holder,
            Seating::Bots => None,
        }
    }

    /// The person who must take the screen before the game goes on.
    pub(super) fn awaited(&self, table: &Table, has_hands: bool) -> Option<u8> {
        secret_seat(table, has_hands).filter(|seat| self.is_shared() && self.holder != Some(*seat))
    }

    /// Whether two people share the screen while one of them has, or is making, a secret.
    pub(super) fn keeps_secret(&self, table: &Table, has_hands: bool) -> bool {
        self.is_shared() && table.verdict.is_none() && (has_hands || secret_seat(table, has_hands).is_some())
    }

    /// The button with which the awaited person takes the screen.
    pub(super) fn take_screen(&self, seat: u8) -> Control {
        let side = letter(seat);
        let ready = Control::button(text!("我是 {side}，继续", "I am {side}: continue"), Action::command("ready", ""));
        ready.primary(true).enabled(!self.is_passing)
    }

    pub(super) fn controls(&self, settings: &Settings) -> Vec<Control> {
        let seatings = SEATINGS.map(|(id, name, _)| (id.to_owned(), name)).to_vec();
        let (chosen, seats) = (SEATINGS[self.seating as usize].0, Action::command("seats", ""));
        let mut controls = vec![Control::select(text!("玩家", "Players"), seatings, chosen, seats)];
        for seat in (0..2).filter(|seat| self.is_bot(*seat as u8)) {
            let options = POLICIES.map(|(id, name, _)| (id.to_owned(), name))[..settings.policy_count].to_vec();
            let (side, chosen) = (letter(seat as u8), POLICIES[settings.policies[seat] as usize].0);
            let action = Action::command(BOT_COMMANDS[seat], "");
            controls.push(Control::select(text!("机器人 {side}", "Bot {side}"), options, chosen, action));
        }
        controls
    }

    fn reseat(&mut self, seating: Seating, host: &mut Host<'_>) {
        *self = Self { seating, ..Self::default() };
        // Bots answer only after a change that a player made.
        host.seek(host.playthrough().ops().len());
    }

    fn ask_to_reseat(&mut self, seating: Seating, table: &Table, has_hands: bool, host: &mut Host<'_>) {
        let are_hands_hidden = has_hands && table.verdict.is_none();
        if self.is_shared() && (are_hands_hidden || table.has_sealed()) {
            self.proposed = Some(seating);
            return host.confirm(RESEAT_WARNING, "reseat");
        }
        self.reseat(seating, host);
        if self.is_shared() && are_hands_hidden {
            host.notice(DEAL_SEEN);
        }
    }

    pub(super) fn react(&mut self, table: &Table, has_hands: bool, input: Input<'_>, host: &mut Host<'_>) {
        match input {
            Input::Changed { .. } => {
                self.draft = Draft::default();
                if self.holder.take_if(|holder| secret_seat(table, has_hands) != Some(*holder)).is_some() {
                    self.is_passing = true;
                    host.after(PASSING_MILLIS, "passed", "");
                }
            }
            Input::Command("passed", _) => self.is_passing = false,
            Input::Command("ready", _) => self.holder = secret_seat(table, has_hands),
            Input::Command("seats", id) => {
                if let Some((.., seating)) =
                    SEATINGS.iter().find(|(own, _, seating)| *own == id && *seating != self.seating)
                {
                    self.ask_to_reseat(*seating, table, has_hands, host);
                }
            }
            Input::Command("reseat", _) => {
                if let Some(seating) = self.proposed {
                    self.reseat(seating, host);
                }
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
