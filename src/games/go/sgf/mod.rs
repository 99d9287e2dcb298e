//! Game records: what an SGF tree means as a game of Go, and the way back to text.

#[cfg(test)]
mod tests;
mod tree;

use super::board::{Board, Illegal};
use super::point::{Color, Point, SIZES};
use super::score::{halves, parse_halves};
use crate::kernel::error::excerpt;
use crate::{Error, Result, error, text};
pub(crate) use tree::{Tree, trees};

/// Moves and set-up points in one game. Without a limit, `[aa:ss]` would make 361 steps of every seven bytes.
pub(crate) const MOST_STEPS: usize = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Move(Color, Point),
    /// Puts a stone on a point, or clears it.
    Arrange(Point, Option<Color>),
    /// Says who is to play.
    Turn(Color),
}

impl Step {
    /// Applies the step under simple ko. Colours need not alternate.
    pub fn apply(self, board: &mut Board) -> Result<(), Illegal> {
        match self {
            Self::Move(color, point) => {
                board.turn = color;
                if point != Point::PASS {
                    board.check(point)?;
                }
                board.play(point);
            }
            Self::Arrange(point, stone) => board.arrange(point, stone),
            Self::Turn(color) => board.turn = color,
        }
        Ok(())
    }
}

/// The main line of one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub size: u8,
    /// In half points.
    pub komi: Option<i32>,
    /// Black's name and White's.
    pub players: [String; 2],
    pub result: String,
    pub steps: Vec<Step>,
}

impl Record {
    /// The first game in a text.
    pub fn first(text: &str) -> Result<Self> {
        Self::read(&trees(text).next().unwrap_or_else(|| Err(no_record()))?)
    }

    pub fn read(tree: &Tree) -> Result<Self> {
        if let Some(game) = tree.get("GM").map(str::trim).filter(|game| !matches!(*game, "1" | "")) {
            let game = excerpt(game);
            return Err(error!("GM[{game}] 不是围棋", "GM[{game}] is not Go"));
        }
        let size = read_size(tree.get("SZ").unwrap_or("19"))?;
        let text = |id| tree.get(id).unwrap_or("").to_owned();
        let mut record = Self {
            size,
            komi: tree.get("KM").and_then(parse_halves),
            players: [text("PB"), text("PW")],
            result: text("RE"),
            steps: Vec::new(),
        };
        let mut number = 1;
        for (id, value) in tree.nodes.iter().flatten() {
            record.add(id, value.trim()).ok_or_else(|| {
                let value = excerpt(value);
                error!("第 {number} 手：{id}[{value}] 不在棋盘上", "move {number}: {id}[{value}] is not on the board")
            })?;
            if record.steps.len() > MOST_STEPS {
                return Err(error!(
                    "一局棋最多有 {MOST_STEPS} 个着手和摆子",
                    "a game holds at most {MOST_STEPS} moves and set-up points"
                ));
            }
            number += u32::from(matches!(id.as_str(), "B" | "W"));
        }
        Ok(record)
    }

    fn add(&mut self, id: &str, value: &str) -> Option<()> {
        let color = if id.ends_with('B') { Color::Black } else { Color::White };
        match id {
            "B" | "W" if matches!(value, "" | "tt") => self.steps.push(Step::Move(color, Point::PASS)),
            "B" | "W" => self.steps.push(Step::Move(color, self.point(value)?)),
            "AB" | "AW" | "AE" if !value.is_empty() => {
                let (from, to) = value.split_once(':').unwrap_or((value, value));
                let (from, to) = (self.point(from)?, self.point(to)?);
                for row in from.row().min(to.row())..=from.row().max(to.row()) {
                    for column in from.column().min(to.column())..=from.column().max(to.column()) {
                        self.steps.push(Step::Arrange(Point::at(column, row), (id != "AE").then_some(color)));
                    }
                }
            }
            "PL" => {
                self.steps.push(Step::Turn(if matches!(value, "W" | "w" | "2") { Color::White } else { Color::Black }))
            }
            _ => {}
        }
        Some(())
    }

    fn point(&self, letters: &str) -> Option<Point> {
        let &[column, row] = letters.as_bytes() else { return None };
        let (column, row) = (column.wrapping_sub(b'a'), row.wrapping_sub(b'a'));
        (column < self.size && row < self.size).then(|| Point::at(column, self.size - 1 - row))
    }

    pub fn moves(&self) -> impl Iterator<Item = (Color, Point)> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Move(color, point) = *step { Some((color, point)) } else { None })
    }

    /// The last position, or the first illegal move.
    pub fn replay(&self) -> Result<Board> {
        let (mut board, mut number) = (Board::new(self.size), 0);
        for step in &self.steps {
            number += u32::from(matches!(step, Step::Move(..)));
            if let (Err(rule), Step::Move(color, point)) = (step.apply(&mut board), step) {
                return Err(illegal_move(number, *color, *point, rule));
            }
        }
        Ok(board)
    }

    pub fn winner(&self) -> Option<Color> {
        Color::BOTH
            .into_iter()
            .find(|color| self.result.strip_prefix(color.letter()).is_some_and(|rest| rest.starts_with('+')))
    }

    /// The record as FF\[4\] in UTF-8.
    pub fn write(&self) -> String {
        let mut sgf = format!("(;GM[1]FF[4]CA[UTF-8]AP[Ashdeck]RU[Chinese]SZ[{}]", self.size);
        let komi = self.komi.map(halves).unwrap_or_default();
        for (id, value) in [("KM", &komi), ("PB", &self.players[0]), ("PW", &self.players[1]), ("RE", &self.result)] {
            if !value.is_empty() {
                sgf += &format!("{id}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"));
            }
        }
        let letters = |point: Point| match point {
            Point::PASS => String::new(),
            _ => [point.column(), self.size - 1 - point.row()].iter().map(|at| char::from(b'a' + at)).collect(),
        };
        // A node holds one move, or set-up with each property once.
        let mut node: Vec<&str> = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            let (id, value) = match *step {
                Step::Move(color, point) => (color.letter(), letters(point)),
                Step::Arrange(point, stone) => {
                    (stone.map_or("AE", |color| ["AB", "AW"][color as usize]), letters(point))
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
        sgf + ")\n"
    }
}

pub(crate) fn no_record() -> Error {
    error!("这里没有 SGF 棋谱", "there is no SGF record in it")
}

pub(crate) fn illegal_move(number: u32, color: Color, point: Point, rule: Illegal) -> Error {
    Error::from(rule.text()).within(&text!(
        "第 {number} 手（{who} {point}）",
        "move {number} ({who} {point})",
        who = color.name()
    ))
}

fn read_size(value: &str) -> Result<u8> {
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    let size = width.trim().parse().ok().filter(|size| SIZES.contains(size) && width.trim() == height.trim());
    size.ok_or_else(|| {
        let value = excerpt(value);
        error!("SZ[{value}]：棋盘须为 5 到 19 路的正方形", "SZ[{value}]: the board must be square, of 5 to 19 lines")
    })
}
