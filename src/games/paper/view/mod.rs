//! The page that the seven games share: seats, the hand-over, the form and the clash.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod clash;
mod form;
mod seats;
mod sheet;
#[cfg(test)]
mod tests;
mod tokens;

pub(super) use seats::Ui;
pub(super) use sheet::Sheet;
pub(super) use tokens::{chip_pitch, die, side_ink};

use super::about::PIECES;
use super::desk::Cue;
use super::op::Op;
use super::settings::Settings;
use super::table::{Table, letter};
use super::verdict::Announcement;
use super::{Paper, Prototype, State};
use crate::scene::{Context, Control, Host, Input, Screen, View};
use crate::{Lang, Text, text};
use form::Draft;
use serde::Deserialize;
use serde_json::{Value, json};

/// The tallest drawing that leaves room on a phone's board for the clash table.
const TALLEST_WITH_CLASH: f32 = 190.0;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The height of the game's own drawing.
    pub height: f32,
    pub has_clashes: bool,
}

/// How a game draws its own board.
pub(super) trait Look: Prototype {
    /// Whether a player has secrets outside sealed steps.
    const HAS_HANDS: bool = false;

    fn layout(&self, narrow: bool) -> Layout;

    /// A cell's name, in a game whose units are pieces on a map.
    fn place(_cell: i32) -> Option<Text> {
        None
    }

    fn paint(&self, sheet: &mut Sheet<'_>, board: &Self::Board);

    /// A seat's resources in a few words, shown under its name.
    fn resources(&self, _table: &Table, _board: &Self::Board, _seat: u8) -> Text {
        Text::default()
    }

    /// The board in words, apart from its units, as `viewer` knows it.
    fn lines(&self, _table: &Table, _board: &Self::Board, _viewer: Option<u8>) -> Vec<Text> {
        Vec::new()
    }
}

/// All that a screen is made from, without the game's type.
struct Showing<'a> {
    table: &'a Table,
    settings: &'a Settings,
    ui: &'a Ui,
    has_hands: bool,
    has_pieces: bool,
    cue: Option<Cue>,
    hint: Option<Op>,
    narrow: bool,
    resources: [Text; 2],
    layout: Layout,
    ending: Option<Announcement>,
}

impl Showing<'_> {
    fn is_clash_on_board(&self) -> bool {
        self.layout.has_clashes && (!self.narrow || self.layout.height <= TALLEST_WITH_CLASH)
    }

    fn screen(&self, words: Text, paint: &dyn Fn(&mut Sheet<'_>)) -> Screen {
        let (table, ui) = (self.table, self.ui);
        let waiting = ui.awaited(table, self.has_hands);
        let ask = table.ask.as_ref().filter(|ask| !ui.is_bot(ask.seat) && waiting.is_none());
        let mut sheet = Sheet::new(self, ask, words);
        paint(&mut sheet);
        if self.is_clash_on_board() {
            clash::draw(&mut sheet.scene, self, sheet.area.y + sheet.area.height + 8.0);
        }
        if let Some(ending) = &self.ending {
            // In a card game the middle of the board is the result.
            let y = sheet.scene.height * if self.has_hands { 1.0 } else { 0.5 };
            sheet.scene.banner_at(y, ending.headline.clone(), ending.reason.clone());
        }
        let mut screen = Screen::new(sheet.scene, self.status(waiting));
        screen.secret = ui.keeps_secret(table, self.has_hands);
        // The list of legal moves would show the hand, or the earlier choices, of whoever is to play.
        screen.tools.moves = ask.is_some() || !(self.has_hands || screen.secret);
        if let Some(seat) = waiting {
            screen.controls.push(ui.take_screen(seat));
            screen.tools.hint = false;
        }
        if let Some(ask) = ask {
            form::show(self, ask, &mut screen);
        }
        if self.layout.has_clashes && !self.is_clash_on_board() {
            // A clash's forms are short, which leaves room for the table beside them.
            let is_needed = table.clash.live || self.cue == Some(Cue::Struck) || self.ending.is_some();
            if is_needed { &mut screen.controls } else { &mut screen.aside }.push(clash::figure(self));
        }
        screen.aside.extend(ui.controls(self.settings));
        screen.aside.push(Control::log(9));
        screen.aside.extend(self.has_pieces.then(|| Control::note(PIECES)));
        screen.millis = match self.cue {
            Some(Cue::Struck) => 650,
            Some(Cue::Revealed) => 500,
            Some(Cue::Moved) => 320,
            None => 200,
        };
        screen
    }

    fn status(&self, waiting: Option<u8>) -> Text {
        match (&self.table.ask, &self.ending) {
            (_, Some(ending)) => ending.sentence(),
            (Some(ask), _) => {
                let (side, other, question) = (letter(ask.seat), letter(1 - ask.seat), ask.sentence(self.table));
                if waiting.is_some() {
                    text!("请把屏幕交给 {side}，{other} 不要看。", "Pass the screen to {side}; {other} looks away.")
                } else if self.ui.is_bot(ask.seat) {
                    text!("轮到机器人 {side}。", "It is bot {side}’s turn.")
                } else if ask.sealed {
                    text!("{side}（暗选）：{question}", "{side}, in secret: {question}", question = question)
                } else {
                    text!("{side}：{question}", "{side}: {question}", question = question)
                }
            }
            _ if self.cue == Some(Cue::Struck) => text!("交锋！", "Blows fall."),
            _ if self.cue == Some(Cue::Moved) => text!("部队移动。", "Units move."),
            _ => text!("揭晓。", "All is revealed."),
        }
    }
}

/// The position in words, a line to a fact.
fn in_words<P: Look>(table: &Table, resources: &[Text; 2], board: Vec<Text>) -> Text {
    let (round, first) = (table.round, letter(table.priority));
    let mut lines = vec![if P::HAS_HANDS {
        text!("第 {round} 回合。", "Round {round}.")
    } else {
        text!("第 {round} 回合，{first} 优先。", "Round {round}; {first} has priority.")
    }];
    for (side, resources) in ["A", "B"].iter().zip(resources).filter(|seat| !seat.1.is_empty()) {
        lines.push(text!("{side}：{resources}", "{side}: {resources}", resources = resources));
    }
    lines.extend(board);
    for unit in &table.units {
        let (id, side, name, stats) = (unit.id, letter(unit.side), unit.name(), unit.stats());
        let place =
            P::place(unit.cell).map(|place| text!("（{place}）", " ({place})", place = place)).unwrap_or_default();
        lines.push(text!(
            "#{id} [{side}] {name}{place}：{stats}",
            "#{id} [{side}] {name}{place}: {stats}",
            name = name,
            place = place,
            stats = stats
        ));
    }
    Text::each(|lang: Lang| lines.iter().map(|line| line.get(lang)).collect::<Vec<_>>().join("\n"))
}

fn with_question(table: &Table, words: &Text) -> Text {
    let Some(ask) = &table.ask else { return words.clone() };
    let side = letter(ask.seat);
    text!("{words}\n{side}：{question}", "{words}\n{side}: {question}", words = words, question = ask.sentence(table))
}

impl<P: Look> View for Paper<P> {
    type Ui = Ui;

    fn draw(&self, state @ State { table, board }: &Self::State, context: &Context<'_, Self>) -> Screen {
        let showing = Showing {
            table,
            settings: &self.settings,
            ui: context.ui,
            has_hands: P::HAS_HANDS,
            has_pieces: P::place(1).is_some(),
            cue: context.cue.copied(),
            hint: context.hint,
            narrow: context.narrow,
            resources: [0, 1].map(|seat| self.rules.resources(table, board, seat)),
            layout: self.rules.layout(context.narrow),
            ending: table.verdict.map(|verdict| self.announce(state, verdict)),
        };
        let words = in_words::<P>(table, &showing.resources, self.rules.lines(table, board, context.ui.viewer()));
        showing.screen(words, &|sheet| self.rules.paint(sheet, board))
    }

    fn react(&self, state: &Self::State, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        match input {
            Input::Hint(op) => ui.draft = Op::parse(P::VERBS, op).map(Draft::of).unwrap_or_default(),
            _ => ui.react(&state.table, P::HAS_HANDS, input, host),
        }
    }

    fn remember(ui: &Ui) -> Value {
        json!(ui)
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        *ui = Ui::deserialize(memory).unwrap_or_default();
    }

    fn is_bot_turn(&self, state: &Self::State, ui: &Ui) -> bool {
        state.table.ask.as_ref().is_some_and(|ask| ui.is_bot(ask.seat))
    }

    fn describe(&self, state: &Self::State, op: &Op) -> Text {
        state.table.describe(op)
    }

    fn sketch(&self, State { table, board }: &Self::State) -> Text {
        let resources = [0, 1].map(|seat| self.rules.resources(table, board, seat));
        let lines = self.rules.lines(table, board, table.ask.as_ref().map(|ask| ask.seat));
        with_question(table, &in_words::<P>(table, &resources, lines))
    }
}
