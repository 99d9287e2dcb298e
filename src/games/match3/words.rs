//! Tiles, swaps and endings in players' words, for the log and the page alike.

use super::{Match3, State};
use crate::{Text, text};

const HUES: [Text; 8] = [
    Text::new("红色", "red"),
    Text::new("蓝色", "blue"),
    Text::new("黄色", "yellow"),
    Text::new("绿色", "green"),
    Text::new("紫色", "purple"),
    Text::new("橙色", "orange"),
    Text::new("青色", "teal"),
    Text::new("粉色", "pink"),
];

fn colour_name(colour: u8) -> Text {
    let hue = &HUES[usize::from(colour) % HUES.len()];
    if usize::from(colour) < HUES.len() { hue.clone() } else { text!("空心{hue}", "hollow {hue}", hue = hue) }
}

/// How a game ended, and why.
pub(super) struct Ending {
    pub headline: Text,
    pub reason: Text,
}

impl Ending {
    pub fn sentence(&self) -> Text {
        text!("{headline}：{reason}", "{headline}. {reason}", headline = self.headline, reason = self.reason)
    }
}

impl Match3 {
    /// What is in a cell, and where.
    pub(super) fn cell_words(&self, state: &State, cell: u16) -> Text {
        let cols = u16::from(self.settings.cols);
        let (row, col, name) = (cell / cols + 1, cell % cols + 1, colour_name(state.cells[usize::from(cell)]));
        text!("第 {row} 行第 {col} 列的{name}", "{name} at row {row}, column {col}", name = name)
    }

    /// A swap of neighbours, on the board before it.
    pub(super) fn swap_words(&self, state: &State, [a, b]: [u16; 2]) -> Text {
        let way = if a.abs_diff(b) == 1 { text!("右边", "to its right") } else { text!("下面", "below it") };
        text!(
            "交换{first}和它{way}的{second}",
            "Swap {first} with the {second} {way}",
            first = self.cell_words(state, a.min(b)),
            second = colour_name(state.cells[usize::from(a.max(b))]),
            way = way
        )
    }

    pub(super) fn ending(&self, state: &State) -> Ending {
        let (score, spare, lost) = (state.tally.score, self.moves_left(state), state.last_move.lost);
        let short = self.settings.target - score;
        let (headline, reason) = if self.won(state) {
            let reason = text!("得 {score} 分，还剩 {spare} 步。", "Score {score}; moves to spare: {spare}.");
            (text!("达到目标", "Target reached"), reason)
        } else if lost > 0 {
            let reason = text!(
                "没有能连成线的交换，剩下的 {lost} 步作废；还差 {short} 分。",
                "No swap makes a line. Moves lost: {lost}. Still needed: {short} points."
            );
            (text!("死局", "Deadlock"), reason)
        } else {
            let reason = text!("得 {score} 分，还差 {short} 分。", "Score {score}. Still needed: {short} points.");
            (text!("步数用完", "Out of moves"), reason)
        };
        Ending { headline, reason }
    }
}
