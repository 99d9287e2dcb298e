//! Game records: what an SGF tree means as a game of Go, and the way back to text.

mod komi;
mod revise;
#[cfg(test)]
mod tests;
mod tree;
mod write;

use super::board::{Board, Illegal};
use super::point::{Color, Point, SIZES};
use crate::kernel::error::excerpt;
use crate::{Error, Result, error, text};
pub(crate) use revise::{Branch, Revision, revise};
use tree::Property;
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
    /// The stones that Black was given, or 0.
    pub handicap: u16,
    /// Black's name and White's.
    pub players: [String; 2],
    pub result: String,
    pub steps: Vec<Step>,
    /// The points marked as Black's and as White's after the last move.
    pub territory: [Vec<Point>; 2],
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
        let text = |id| tree.get(id).unwrap_or("").trim().to_owned();
        let from_fox = tree.properties().any(|property| property.id == "AP" && property.value.starts_with("foxwq"));
        let is_handicap = |stones: &u16| (2..u16::from(size).pow(2)).contains(stones);
        let mut record = Self {
            size,
            komi: komi::read(&text("KM"), from_fox),
            handicap: text("HA").parse().ok().filter(is_handicap).unwrap_or(0),
            players: [text("PB"), text("PW")],
            result: text("RE"),
            ..Self::default()
        };
        let mut number = 1;
        for Property { id, value, .. } in tree.properties() {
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
        let is_only_set_up =
            !record.steps.is_empty() && record.steps.iter().all(|step| matches!(step, Step::Arrange(..)));
        if record.handicap > 0 && is_only_set_up {
            record.steps.push(Step::Turn(Color::White));
        }
        Ok(record)
    }

    fn add(&mut self, id: &str, value: &str) -> Option<()> {
        let color = if id.ends_with('B') { Color::Black } else { Color::White };
        match id {
            "B" | "W" => {
                let is_pass = matches!(value, "" | "tt") || value.eq_ignore_ascii_case("pass");
                self.steps.push(Step::Move(color, if is_pass { Point::PASS } else { self.point(value)? }));
                self.territory = Default::default();
            }
            "AB" | "AW" | "AE" if !value.is_empty() => {
                let points = self.rectangle(value)?;
                self.steps.extend(points.map(|point| Step::Arrange(point, (id != "AE").then_some(color))));
            }
            // Marks do not change the game, so a bad one is no reason to refuse it.
            "TB" | "TW" if self.territory[color as usize].len() < MOST_STEPS => {
                let points = self.rectangle(value);
                self.territory[color as usize].extend(points.into_iter().flatten());
            }
            "PL" => {
                self.steps.push(Step::Turn(if matches!(value, "W" | "w" | "2") { Color::White } else { Color::Black }))
            }
            _ => {}
        }
        Some(())
    }

    /// The points of `aa` or `aa:cc`.
    fn rectangle(&self, value: &str) -> Option<impl Iterator<Item = Point> + use<>> {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (self.point(from)?, self.point(to)?);
        let between = |a: u8, b: u8| a.min(b)..=a.max(b);
        let row = move |row| between(from.column(), to.column()).map(move |column| Point::at(column, row));
        Some(between(from.row(), to.row()).flat_map(row))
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
        Color::parse(self.result.split_once('+')?.0.trim())
    }
}

/// The encoding that a file names in `CA`.
///
/// It is read before parsing, because the second byte of a Shift-JIS or GBK character can be `\` or `]`.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let label = |at: usize| {
        let value = bytes[at..].strip_prefix(b"CA")?.trim_ascii_start().strip_prefix(b"[")?;
        let is_whole_id = !bytes[..at].last().is_some_and(u8::is_ascii_uppercase);
        let label = std::str::from_utf8(value.split(|byte| *byte == b']').next()?).ok()?.trim();
        (is_whole_id && !label.is_empty()).then(|| label.to_owned())
    };
    // Editors save as UTF-8 and leave the label alone, and other encodings are almost never valid UTF-8.
    if std::str::from_utf8(bytes).is_ok() { None } else { (0..bytes.len()).find_map(label) }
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
