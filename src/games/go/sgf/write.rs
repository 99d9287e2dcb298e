//! Records as text: FF\[4\] in UTF-8.

use super::{Record, Step};
use crate::games::go::point::{Color, Point};
use crate::games::go::score::halves;

pub(super) fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

impl Record {
    pub fn write(&self) -> String {
        let mut sgf = format!("(;GM[1]FF[4]CA[UTF-8]AP[Ashdeck]RU[Chinese]SZ[{}]", self.size);
        let komi = self.komi.map(halves).unwrap_or_default();
        let handicap = if self.handicap > 0 { self.handicap.to_string() } else { String::new() };
        let [black, white] = &self.players;
        for (id, value) in [("KM", &komi), ("HA", &handicap), ("PB", black), ("PW", white), ("RE", &self.result)] {
            if !value.is_empty() {
                sgf += &format!("{id}[{}]", escaped(value));
            }
        }
        sgf + &self.write_from(0) + ")\n"
    }

    /// The steps from the one with this index on, and the areas of a finished game.
    pub(super) fn write_from(&self, first: usize) -> String {
        // A node holds one move, or set-up with each property once.
        let (mut sgf, mut node) = (String::new(), Vec::<&str>::new());
        for (index, step) in self.steps.iter().enumerate().skip(first) {
            let (id, value) = match *step {
                Step::Move(color, point) => (color.letter(), self.letters(point)),
                Step::Arrange(point, stone) => {
                    (stone.map_or("AE", |color| ["AB", "AW"][color as usize]), self.letters(point))
                }
                Step::Turn(color) => ("PL", color.letter().to_owned()),
            };
            if !(id.starts_with('A') && node.last() == Some(&id)) {
                if id.len() == 1 || node.iter().any(|held| held.len() == 1 || *held == id) {
                    sgf += if index % 12 == 0 { "\n;" } else { ";" };
                    node.clear();
                }
                node.push(id);
                sgf += id;
            }
            sgf += &format!("[{value}]");
        }
        for (color, points) in Color::BOTH.into_iter().zip(&self.territory).filter(|(_, points)| !points.is_empty()) {
            sgf += &format!("T{}", color.letter());
            sgf.extend(points.iter().map(|point| format!("[{}]", self.letters(*point))));
        }
        sgf
    }

    fn letters(&self, point: Point) -> String {
        match point {
            Point::PASS => String::new(),
            _ => [point.column(), self.size - 1 - point.row()].iter().map(|at| char::from(b'a' + at)).collect(),
        }
    }
}
