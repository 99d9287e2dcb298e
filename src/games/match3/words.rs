//! Tiles, swaps and endings in players' words, for the log and the page alike.

use super::cell::{Cell, Content, Power};
use super::goals::{Goal, Need};
use super::level::PityMode;
use super::record::Burst;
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

pub(super) fn colour_name(colour: u8) -> Text {
    let hue = &HUES[usize::from(colour) % HUES.len()];
    if usize::from(colour) < HUES.len() { hue.clone() } else { text!("空心{hue}", "hollow {hue}", hue = hue) }
}

pub(super) fn power_name(power: Power) -> Text {
    match power {
        Power::Plain => text!("棋子", "tile"),
        Power::Row => text!("横向火箭", "row rocket"),
        Power::Column => text!("纵向火箭", "column rocket"),
        Power::Bomb => text!("炸弹", "bomb"),
        Power::Rainbow => text!("彩虹", "rainbow"),
    }
}

pub(super) fn content_name(content: Content) -> Text {
    match content {
        Content::Tile { colour, power: Power::Plain } => colour_name(colour),
        Content::Tile { power: Power::Rainbow, .. } => power_name(Power::Rainbow),
        Content::Tile { colour, power } => {
            text!("{colour}{power}", "{colour} {power}", colour = colour_name(colour), power = power_name(power))
        }
        Content::Crate { layers } => text!("木箱（{layers} 层）", "{layers}-layer crate"),
        Content::Hole => text!("空洞", "hole"),
    }
}

/// One depth of a chain, on the board before it.
pub(super) fn burst_words(cells: &[u8], burst: &Burst) -> Text {
    let cleared = || burst.cleared.iter().map(|cell| Cell::from(cells[usize::from(*cell)]));
    let (count, depth, points) = (burst.cleared.len(), burst.depth, burst.points);
    let (jelly, cracked) = (cleared().filter(|cell| cell.jelly).count(), burst.cracked.len());
    let fired: Vec<_> =
        cleared().filter_map(Cell::power).filter(|power| *power != Power::Plain).map(power_name).collect();
    let made: Vec<_> = burst.made.iter().map(|(_, power)| power_name(*power)).collect();
    let line = match depth {
        1 => text!("消除 {count} 枚，+{points}", "Cleared {count}, +{points}"),
        _ => text!("{depth} 连锁：消除 {count} 枚，+{points}", "Chain {depth}: cleared {count}, +{points}"),
    };
    let details = [
        (!fired.is_empty()).then(|| text!("引爆{names}", "set off: {names}", names = Text::list(&fired))),
        (cracked > 0).then(|| text!("打中 {cracked} 个木箱", "crates hit: {cracked}")),
        (jelly > 0).then(|| text!("清除 {jelly} 格果冻", "jelly cleared: {jelly}")),
        (!made.is_empty()).then(|| text!("留下{names}", "made: {names}", names = Text::list(&made))),
    ];
    details
        .into_iter()
        .flatten()
        .fold(line, |line, detail| text!("{line}；{detail}", "{line}; {detail}", line = line, detail = detail))
}

fn need_words(Need { goal, left }: Need) -> Text {
    match goal {
        Goal::Score => text!("{left} 分", "{left} points"),
        Goal::Colour(colour) => text!("{left} 枚{name}", "{left} {name}", name = colour_name(colour)),
        Goal::Crates if left == 1 => text!("1 个木箱", "1 crate"),
        Goal::Crates => text!("{left} 个木箱", "{left} crates"),
        Goal::Jelly => text!("{left} 格果冻", "{left} jelly"),
    }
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
        let (row, col, held) = (cell / cols + 1, cell % cols + 1, Cell::from(state.cells[usize::from(cell)]));
        let jelly = if held.jelly { text!("（有果冻）", " on jelly") } else { Text::default() };
        text!(
            "第 {row} 行第 {col} 列的{name}{jelly}",
            "{name}{jelly} at row {row}, column {col}",
            name = content_name(held.content),
            jelly = jelly
        )
    }

    /// The goals that are not yet met.
    pub(super) fn still_needed(&self, state: &State) -> Text {
        let needs: Vec<_> = self.needs(state).filter(|need| need.left > 0).map(need_words).collect();
        text!("还差 {needs}。", "Still needed: {needs}.", needs = Text::list(&needs))
    }

    /// Why pity changes the whole board, and how.
    pub(super) fn pity_words(&self) -> Text {
        let (mode, least) = (self.settings.level.pity_mode, self.settings.level.pity_threshold);
        let cause = match least == 1 || mode == PityMode::Bias {
            true => text!("无步可走", "No swap is legal"),
            false => text!("合法交换不到 {least} 个", "Fewer than {least} swaps are legal"),
        };
        match mode {
            PityMode::Shuffle => text!("{cause}，保底洗牌", "{cause}, so pity shuffles the tiles", cause = cause),
            _ => text!("{cause}，保底重新发盘", "{cause}, so pity deals a new board", cause = cause),
        }
    }

    /// A swap of neighbours, on the board before it.
    pub(super) fn swap_words(&self, state: &State, [a, b]: [u16; 2]) -> Text {
        let way = if a.abs_diff(b) == 1 { text!("右边", "to its right") } else { text!("下面", "below it") };
        text!(
            "交换{first}和它{way}的{second}",
            "Swap {first} with the {second} {way}",
            first = self.cell_words(state, a.min(b)),
            second = content_name(Cell::from(state.cells[usize::from(a.max(b))]).content),
            way = way
        )
    }

    pub(super) fn ending(&self, state: &State) -> Ending {
        let (score, spare, lost) = (state.tally.score, self.moves_left(state), state.last_move.lost);
        let needed = self.still_needed(state);
        let (headline, reason) = if self.won(state) {
            let reason = text!("得 {score} 分，还剩 {spare} 步。", "Score {score}; moves to spare: {spare}.");
            (text!("达到目标", "Target reached"), reason)
        } else if lost > 0 {
            let reason = text!(
                "没有能连成线的交换，剩下的 {lost} 步作废。{needed}",
                "No swap makes a line. Moves lost: {lost}. {needed}",
                needed = needed
            );
            (text!("死局", "Deadlock"), reason)
        } else {
            let reason = text!("得 {score} 分，{needed}", "Score {score}. {needed}", needed = needed);
            (text!("步数用完", "Out of moves"), reason)
        };
        Ending { headline, reason }
    }
}
