//! The drawing that a game paints on: its margins, the players' plates and what can be clicked.

use super::super::ask::Ask;
use super::super::desk::Cue;
use super::super::op::{Op, Subject};
use super::super::table::{Table, letter};
use super::tokens::{side_ink, side_shape};
use super::{Showing, clash};
use crate::scene::{Action, Align, Area, Ink, Node, Scene, paragraph};
use crate::{Text, text};

const PLATES: f32 = 50.0;

pub(in super::super) struct Sheet<'a> {
    pub(super) scene: Scene,
    pub table: &'a Table,
    /// The room for the game's own drawing.
    pub area: Area,
    pub narrow: bool,
    /// The seat whose secrets may be drawn.
    pub viewer: Option<u8>,
    pub(super) cue: Option<Cue>,
    /// The decision, if a person can answer it now.
    pub(super) ask: Option<&'a Ask>,
    /// The op that a hint or the form points at.
    marked: Option<Op>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(showing: &Showing<'a>, ask: Option<&'a Ask>, words: Text) -> Self {
        let (width, height) = (if showing.narrow { 340.0 } else { 560.0 }, showing.layout.height);
        let mut sheet = Self {
            scene: Scene::new(
                width,
                PLATES + height + if showing.is_clash_on_board() { clash::height(showing) + 10.0 } else { 2.0 },
                words,
            ),
            table: showing.table,
            area: Area::new(2.0, PLATES, width - 4.0, height),
            narrow: showing.narrow,
            viewer: showing.ui.viewer(),
            cue: showing.cue,
            ask,
            marked: showing.hint.or(ask.and_then(|ask| showing.ui.draft.op(ask)).map(|drafted| drafted.1)),
        };
        (0..2).for_each(|seat| sheet.plate(showing, seat));
        let (round, cap, first) = (showing.table.round, showing.settings.cap, letter(showing.table.priority));
        sheet.strong(width / 2.0, 14.0, 13.0, text!("第 {round} / {cap} 回合", "Round {round} / {cap}"), Ink::Text);
        if !showing.has_hands {
            sheet.caption(width / 2.0, 32.0, 80.0, text!("{first} 优先", "{first} has priority"));
        }
        sheet
    }

    fn plate(&mut self, showing: &Showing<'_>, seat: u8) {
        let (edge, inward, align) = if seat == 0 {
            (self.area.x, 1.0, Align::Left)
        } else {
            (self.area.x + self.area.width, -1.0, Align::Right)
        };
        let (side, room) = (letter(seat), self.area.width / 2.0 - 68.0);
        let name = match (showing.ui.is_bot(seat), showing.ui.is_bot(1 - seat)) {
            (true, _) => text!("机器人", "Bot"),
            (false, true) => text!("你", "You"),
            (false, false) => text!("玩家 {side}", "Player {side}"),
        };
        let (x, resources) = (edge + 32.0 * inward, &showing.resources[usize::from(seat)]);
        if self.table.ask.as_ref().is_some_and(|ask| ask.seat == seat) {
            self.add(side_shape(seat, 14.0).at(edge + 14.0 * inward, 22.0).stroke(Ink::Accent, 2.0));
        }
        let mark = vec![
            side_shape(seat, 11.0).fill(side_ink(seat)),
            Node::label(0.0, 0.0, 13.0, Text::plain(side)).bold().fill(Ink::White),
        ];
        self.add(Node::group(edge + 14.0 * inward, 22.0, mark));
        self.add(Node::label(x, if resources.is_empty() { 22.0 } else { 14.0 }, 13.0, name).bold().align(align));
        self.add(Node::label(x, 32.0, 12.0, resources.clone()).fill(Ink::Muted).align(align).fit(room));
    }

    pub fn add(&mut self, node: Node) {
        self.scene.add(node);
    }

    /// Quiet centred text, shrunk to `width` if it must be.
    pub fn caption(&mut self, x: f32, y: f32, width: f32, words: Text) {
        self.add(Node::label(x, y, 12.0, words).fill(Ink::Muted).fit(width));
    }

    pub fn strong(&mut self, x: f32, y: f32, size: f32, words: Text, ink: Ink) {
        self.add(Node::label(x, y, size, words).bold().fill(ink));
    }

    /// Centred text that wraps to the width of `area`, starting `down` from its top.
    pub fn wrapped(&mut self, area: Area, down: f32, words: &Text, ink: Ink) {
        let size = if self.narrow { 11.0 } else { 12.0 };
        self.add(
            paragraph(words, size, area.width - 8.0, Align::Centre, ink).at(area.x + area.width / 2.0, area.y + down),
        );
    }

    /// Column `nth` of `count` across the game's area.
    pub fn column(&self, nth: usize, count: usize, down: f32, height: f32) -> Area {
        let gap = if self.narrow { 4.0 } else { 8.0 };
        let pitch = (self.area.width + gap) / count as f32;
        Area::new(self.area.x + pitch * nth as f32, self.area.y + down, pitch - gap, height)
    }

    /// A recess, washed with the colour of the seat that owns it.
    pub fn panel(&mut self, area: Area, owner: Option<u8>) {
        self.add(area.node(8.0).fill(Ink::Well));
        if let Some(seat) = owner {
            self.add(area.node(8.0).fill(side_ink(seat)).alpha(0.14));
        }
    }

    /// Makes `area` stand for a cell, field, card or unit, if the decision offers it.
    pub fn offer(&mut self, area: Area, subject: Subject, number: i32) {
        let mut offers = self.ask.iter().flat_map(|ask| &ask.offers.0);
        let Some(offer) = offers.find(|offer| offer.verb.subject == subject && offer.subject == number) else { return };
        let outline = area.node(7.0);
        let is_marked = self.marked.is_some_and(|op| op.is(offer.verb) && op.subject == number);
        self.add(if is_marked { outline.stroke(Ink::Accent, 2.5) } else { outline.stroke(Ink::Accent, 1.5).dashed() });
        let action = if offer.verb.numbers.is_empty() {
            Action::op(offer.nearest([0; 3]))
        } else {
            Action::command("subject", number)
        };
        self.scene.on_click(area, action);
    }
}
