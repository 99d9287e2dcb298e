//! The fields of a Go spec.

use super::Go;
use super::point::{Color, Point, SIZES};
use super::position::Position;
use super::score::{Compensation, DEFAULT_KOMI};
use super::search::Settings;
use super::sgf::Step;
use crate::{Fields, Result, Text, error, text};

/// The whole of the largest board, in half points.
const MOST_KOMI: i32 = 722;
/// Playouts × points²: a game's moves and a playout's length both grow with the board.
const WORK_LIMIT: u64 = 400_000_000;

pub(super) fn read(fields: &mut Fields<'_>) -> Result<Go> {
    let stones = [
        ("state.black", text!("开局前摆好的黑子，如“C3 G7”", "Black stones at the start, such as \"C3 G7\"")),
        ("state.white", text!("开局前摆好的白子，如“C7 G3”", "White stones at the start, such as \"C7 G3\"")),
    ]
    .map(|(path, about)| (path, fields.string(path, "", 1500, about)));
    let turn = fields.options(
        "state.turn",
        &Color::BOTH.map(|color| (color.word(), color.name(), color)),
        Text::new("谁先下", "Who moves first"),
    );
    let size = fields.int("rules.size", 9, SIZES, Text::new("棋盘的路数", "Lines on each side of the board"));
    let komi = fields.int(
        "rules.komiHalves",
        DEFAULT_KOMI,
        -MOST_KOMI..=MOST_KOMI,
        Text::new("贴给白方的点数，以半点计：15 即 7.5", "White's komi in half points: 15 is 7.5"),
    );
    let superko = fields.flag(
        "rules.superko",
        true,
        Text::new(
            "禁止任何局面重复；关闭后只禁止立即回提",
            "No position may repeat; if off, only retaking a ko at once is refused",
        ),
    );
    let compensation = fields.options(
        "rules.compensation",
        &[
            ("none", text!("不还子", "Nothing"), Compensation::None),
            ("n", text!("每子还一点（中国规则）", "A point a stone (Chinese rules)"), Compensation::N),
            (
                "n-1",
                text!("第一子不还（美国规则）", "A point a stone but the first (AGA rules)"),
                Compensation::NLessOne,
            ),
        ],
        Text::new("让子棋中还给白方的点数", "What White gets for a handicap"),
    );
    let sampled_moves = fields.int(
        "params.sampledMoves",
        4,
        0..=100,
        Text::new("自对弈开头按策略概率抽取的手数", "Opening moves that self-play draws from the policy, for variety"),
    );
    let players = [
        (Color::Black, ["params.black.playouts", "params.black.valueShare", "params.black.replies"]),
        (Color::White, ["params.white.playouts", "params.white.valueShare", "params.white.replies"]),
    ]
    .map(|(color, paths)| (paths[0], player(fields, color, paths)));

    let most = WORK_LIMIT / u64::from(size).pow(4);
    if let Some((path, _)) = players.iter().find(|(_, player)| u64::from(player.playouts) > most) {
        let cause = error!(
            "{size} 路棋盘上最多 {most} 次，否则一局要下太久",
            "at most {most} on a board of {size} lines, or a game would take too long"
        );
        return Err(cause.at(path));
    }
    let mut opening = Position::new(size, komi);
    opening.superko = superko;
    for (color, (path, vertices)) in Color::BOTH.into_iter().zip(&stones) {
        arrange(&mut opening, color, vertices).map_err(|cause| cause.at(path))?;
    }
    for (color, (path, _)) in Color::BOTH.into_iter().zip(&stones) {
        if let Some(stone) = opening.board.stones(color).find(|stone| opening.board.liberties(*stone, 1).is_empty()) {
            return Err(error!("{stone} 上的棋子没有气", "the stone on {stone} has no liberty").at(path));
        }
    }
    if turn == Color::White {
        opening.push(Step::Turn(turn));
        if let [given @ 2..=361, 0] = Color::BOTH.map(|color| opening.board.stones(color).count()) {
            (opening.handicap, opening.compensation) = (given as u16, compensation);
        }
    }
    Ok(Go { opening, sampled_moves, players: players.map(|player| player.1) })
}

fn player(fields: &mut Fields<'_>, color: Color, [playouts, value_share, replies]: [&'static str; 3]) -> Settings {
    let default = Settings::with_playouts(0);
    Settings {
        playouts: fields.int(
            playouts,
            default.playouts,
            0..=20_000,
            text!(
                "自对弈中{who}每手最多模拟几局；0 表示只用策略网络",
                "{who}'s playouts a move in self-play; 0 is the bare policy",
                who = color.name()
            ),
        ),
        value_share: fields.int(
            value_share,
            default.value_share,
            0..=100,
            text!(
                "{who}搜索时价值头所占的百分比",
                "The value head's percentage of each result in {who}'s search",
                who = color.name()
            ),
        ),
        replies: fields.flag(
            replies,
            default.replies,
            text!(
                "{who}模拟时应对叫吃和贴身的着手；关闭后完全随机",
                "{who}'s playouts answer ataris and contact; if off, they are random",
                who = color.name()
            ),
        ),
    }
}

fn arrange(position: &mut Position, color: Color, vertices: &str) -> Result<()> {
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, ',' | '，' | '、');
    for vertex in vertices.split(is_gap).filter(|vertex| !vertex.is_empty()) {
        let point = Point::parse(vertex, position.board.size())?;
        if !position.board.empties().contains(&point) {
            return Err(error!("{point} 不是空点", "{point} is not an empty point"));
        }
        position.push(Step::Arrange(point, Some(color)));
    }
    Ok(())
}
