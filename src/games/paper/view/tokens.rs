//! Units and dice. A's pieces are round, B's square and neutrals diamonds, so colour is never alone.

use super::super::desk::Cue;
use super::super::op::{ATTACK, MOBILITY, Subject};
use super::super::table::NEUTRAL;
use super::super::unit::{Kind, Unit};
use super::Sheet;
use crate::scene::{Align, Area, Ink, Node, Point};
use crate::{Text, text};

pub(in super::super) fn side_ink(side: u8) -> Ink {
    [Ink::Blue, Ink::Red, Ink::Green][usize::from(side)]
}

/// The narrowest piece that has room for its glyph and its stats on one line.
const ONE_LINE: f32 = 70.0;

/// The height of a row of units.
pub(in super::super) fn chip_pitch(narrow: bool) -> f32 {
    if narrow { 25.0 } else { 27.0 }
}

fn polygon(corners: &[(f32, f32)], radius: f32) -> Node {
    Node::polygon(corners.iter().map(|(x, y)| Point::new(x * radius, y * radius)).collect())
}

pub(super) fn side_shape(side: u8, radius: f32) -> Node {
    match side {
        0 => Node::circle(0.0, 0.0, radius),
        1 => polygon(&[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)], radius),
        _ => polygon(&[(0.0, -1.2), (1.2, 0.0), (0.0, 1.2), (-1.2, 0.0)], radius),
    }
}

/// A base is a house, and the rest have their side's shape.
fn outline_of(unit: &Unit, radius: f32) -> Node {
    match unit.kind {
        Kind::Base => polygon(&[(0.0, -1.2), (1.1, -0.2), (1.1, 0.95), (-1.1, 0.95), (-1.1, -0.2)], radius),
        _ => side_shape(unit.side, radius),
    }
}

/// A leader is solid and bears its letter, and the rest are hollow with their id.
pub(super) fn glyph(unit: &Unit, radius: f32) -> Node {
    let (ink, shape, words) = (side_ink(unit.side), outline_of(unit, radius), unit.mark());
    let (shape, words_ink) = if unit.kind.is_vital() {
        (shape.fill(ink), Ink::White)
    } else {
        (shape.fill(Ink::Surface).stroke(ink, 1.6), Ink::Text)
    };
    Node::group(
        0.0,
        0.0,
        vec![shape, Node::label(0.0, 0.0, (radius * 1.15).max(11.0), words).bold().fill(words_ink).fit(radius * 1.6)],
    )
}

/// A die showing `face`, in pips if it has six sides. One that has not been rolled shows 0.
pub(in super::super) fn die(x: f32, y: f32, face: i32, sides: i32) -> Node {
    if sides != 6 {
        let kite =
            polygon(&[(0.0, -1.0), (0.95, -0.25), (0.95, 0.35), (0.0, 1.0), (-0.95, 0.35), (-0.95, -0.25)], 13.0);
        let face = Node::label(0.0, 0.0, 13.0, Text::plain(face)).bold();
        return Node::group(x, y, vec![kite.fill(Ink::Surface).stroke(Ink::Muted, 1.2), face]);
    }
    // A bit for each of nine places, row by row.
    const PIPS: [u16; 7] = [0, 0o020, 0o401, 0o421, 0o505, 0o525, 0o555];
    let pips = (0..9_u8).filter(|place| PIPS[face as usize] >> place & 1 == 1);
    let pips = pips.map(|place| {
        Node::circle(f32::from(place % 3) * 4.5 - 4.5, f32::from(place / 3) * 4.5 - 4.5, 1.6).fill(Ink::Text)
    });
    let body = Node::rect(-8.5, -8.5, 17.0, 17.0, 3.5).fill(Ink::Surface).stroke(Ink::Muted, 1.0);
    Node::group(x, y, std::iter::once(body).chain(pips).collect())
}

fn health_bar(unit: &Unit, area: Area) -> Node {
    let left = Node::rect(0.0, 0.0, area.width * unit.hp as f32 / unit.full as f32, area.height, area.height / 2.0);
    let whole = Node::rect(0.0, 0.0, area.width, area.height, area.height / 2.0);
    Node::group(area.x, area.y, vec![whole.fill(Ink::Line), left.fill(side_ink(unit.side)).key(0)]).key(0)
}

impl Sheet<'_> {
    /// The outline of a unit that is deciding or fighting.
    fn emphasis(&self, unit: &Unit) -> (Ink, f32) {
        let (table, clash) = (self.table, &self.table.clash);
        let fights = (clash.live || self.cue == Some(Cue::Struck))
            && clash.fighters.iter().any(|fighter| fighter.unit.id == unit.id);
        if self.ask.is_some_and(|ask| ask.unit == unit.id) {
            (Ink::Accent, 2.0)
        } else if fights && table.units.len() > 2 {
            (Ink::Text, 1.3)
        } else {
            (Ink::Line, 1.0)
        }
    }

    /// A unit as a piece: its glyph, then attack, HP and any mobility. A narrow one has its stats under its number.
    pub fn chip(&mut self, unit: &Unit, area: Area) {
        let Area { width, height, .. } = area;
        let (Unit { attack, hp, mobility, .. }, (outline, weight)) = (*unit, self.emphasis(unit));
        let (radius, size) = if self.narrow { (7.5, 11.0) } else { (9.0, 12.5) };
        let stats = if mobility > 0 { format!("{attack}/{hp}/{mobility}") } else { format!("{attack}/{hp}") };
        let mut parts = vec![Node::rect(0.0, 0.0, width, height, 6.0).fill(Ink::Surface).stroke(outline, weight)];
        if width < ONE_LINE {
            parts.extend([
                outline_of(unit, 3.2).fill(side_ink(unit.side)).at(7.0, 6.5),
                Node::label(12.5, 6.5, 9.0, unit.mark()).bold().align(Align::Left).fit(15.0),
                health_bar(unit, Area::new(29.0, 5.0, width - 33.0, 3.0)),
                Node::label(width / 2.0, height - 6.5, size, Text::plain(stats)).fit(width - 4.0),
            ]);
        } else {
            let (left, room) = (2.0 * radius + 8.0, width - 2.0 * radius - 11.0);
            parts.extend([
                glyph(unit, radius).at(radius + 3.5, height / 2.0),
                Node::label(left + room / 2.0, height / 2.0 - 2.0, size, Text::plain(stats)).fit(room),
                health_bar(unit, Area::new(left, height - 5.0, room, 2.5)),
            ]);
        }
        self.add(Node::group(area.x, area.y, parts).key(unit.id as u32));
        self.offer(area, Subject::Unit, unit.id);
    }

    /// A cell's units in one column centred in `area`: B's, then the neutral, then A's.
    pub fn pile(&mut self, cell: i32, area: Area) {
        let (table, pitch, width) = (self.table, chip_pitch(self.narrow), (area.width - 6.0).min(112.0));
        let mut y = area.y + (area.height - pitch * table.at(cell).count() as f32) / 2.0 + 1.0;
        for unit in [1, NEUTRAL, 0].into_iter().flat_map(|side| table.group(side, cell)) {
            self.chip(unit, Area::new(area.x + (area.width - width) / 2.0, y, width, pitch - 2.0));
            y += pitch;
        }
    }

    /// A row of pips with its name and number, `down` from the top of a card.
    pub fn gauge(&mut self, card: Area, down: f32, name: Text, points: i32, ink: Ink) {
        let (y, left, room) = (card.y + down, card.x + 86.0, card.width - 94.0);
        self.add(Node::label(card.x + 10.0, y, 12.0, name).fill(Ink::Muted).align(Align::Left).fit(54.0));
        self.strong(card.x + 73.0, y, 13.0, Text::plain(points), Ink::Text);
        let pitch = (room / points.max(1) as f32).min(11.0);
        let pips = (0..points).map(|pip| Point::new(left + pitch * (pip as f32 + 0.5), y)).collect();
        self.add(Node::dots(pips, pitch * 0.72).fill(ink));
    }

    /// A unit at length: its name and health, then attack and mobility. It needs a height of 92.
    pub fn card(&mut self, unit: &Unit, area: Area) {
        let (Unit { hp, full, .. }, (outline, weight), ink) = (*unit, self.emphasis(unit), side_ink(unit.side));
        let parts = vec![
            Node::rect(0.0, 0.0, area.width, area.height, 8.0).fill(Ink::Surface).stroke(outline, weight),
            glyph(unit, 13.0).at(23.0, 23.0),
            Node::label(44.0, 17.0, 14.0, text!("{hp} / {full} 血", "{hp} / {full} HP")).bold().align(Align::Left),
            health_bar(unit, Area::new(44.0, 29.0, area.width - 54.0, 7.0)),
        ];
        self.add(Node::group(area.x, area.y, parts).key(unit.id as u32));
        self.gauge(area, 55.0, ATTACK, unit.attack, ink);
        self.gauge(area, 75.0, MOBILITY, unit.mobility, ink);
        self.offer(area, Subject::Unit, unit.id);
    }

    /// The place of something that is not there: not yet built or revealed, or fallen.
    pub fn vacancy(&mut self, area: Area, words: Text) {
        self.add(area.node(8.0).stroke(Ink::Line, 1.2).dashed());
        self.caption(area.x + area.width / 2.0, area.y + area.height / 2.0, area.width - 6.0, words);
    }

    /// The place of a unit that has not been built yet, or has fallen.
    pub fn empty_card(&mut self, area: Area) {
        self.vacancy(
            area,
            if self.table.last_id == 0 {
                text!("等待分配点数", "Not built yet")
            } else {
                text!("阵亡", "Fallen")
            },
        );
    }
}
