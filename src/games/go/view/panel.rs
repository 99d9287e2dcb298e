//! The status line, the controls under the board and the readouts beside it.

use super::analysis::Analysis;
use super::ui::{OPPONENTS, OVERLAYS, Overlay, STRENGTHS, Ui};
use crate::games::go::net::CERTAIN;
use crate::games::go::point::{Color, Point, handicap_points};
use crate::games::go::position::Position;
use crate::games::go::score::halves;
use crate::games::go::search::Candidate;
use crate::games::go::{Go, outcome};
use crate::scene::{Action, Control, Table};
use crate::{Game, Text, text};

/// How a finished game ended, and why.
pub(super) struct Ending {
    pub headline: Text,
    pub reason: Text,
}

impl Ending {
    pub fn of(game: &Go, state: &Position, ui: Option<&Ui>) -> Self {
        let ([black, white], komi) = (state.areas(), halves(state.komi));
        let given = match state.compensation.points(state.handicap) {
            0 => Text::default(),
            points => text!(" + 还子 {points}", " + handicap {points}"),
        };
        let count = text!(
            "黑 {black}，白 {white} + 贴目 {komi}{given}。",
            "Black {black}, White {white} + komi {komi}{given}.",
            given = given
        );
        let reason = match state.resigned {
            Some(loser) => text!("{who}认输。", "{who} resigned.", who = loser.name()),
            None if state.board.passes < 2 => {
                text!("已到手数上限。{count}", "The limit on moves is reached. {count}", count = count)
            }
            None => count,
        };
        match ui.and_then(|ui| ui.source(game)?.result_at(state)) {
            Some(headline) => Self {
                headline,
                reason: text!(
                    "这是棋谱记的结果。按面积数：{reason}",
                    "So the record says. By area: {reason}",
                    reason = reason
                ),
            },
            None => Self { headline: outcome(state), reason },
        }
    }
}

/// The terminal has no `ui`.
pub(super) fn status(game: &Go, state: &Position, ui: Option<&Ui>) -> Text {
    let (board, who) = (&state.board, state.board.turn.name());
    if game.is_over(state) {
        let Ending { headline, reason } = Ending::of(game, state, ui);
        let advice = match ui {
            Some(_) if board.passes >= 2 => text!("点一块棋可改判死活。", " Click a chain to mark it dead or alive."),
            _ => Text::default(),
        };
        return text!(
            "{headline}。{reason}{advice}",
            "{headline}. {reason}{advice}",
            headline = headline,
            reason = reason,
            advice = advice
        );
    }
    if let Some(result) = ui.and_then(|ui| ui.source(game)?.result_at(state)) {
        return text!("棋谱到此结束：{result}。", "The record ends here. {result}.", result = result);
    }
    let last = match board.recent[0] {
        _ if state.moves() == 0 => Text::default(),
        Point::PASS => text!("{other}停了一手。", "{other} passed. ", other = (!board.turn).name()),
        point => text!("{other}下在 {point}。", "{other} played {point}. ", other = (!board.turn).name()),
    };
    let next = match ui.and_then(|ui| ui.cursor) {
        _ if ui.is_some_and(|ui| ui.thinking) => text!("{who}正在思考…", "{who} is thinking…", who = who),
        _ if ui.is_some_and(|ui| ui.is_computers_turn(game, state)) => {
            text!("轮到电脑：点“让电脑下这手”继续。", "The computer is to play: press “Computer's move” to go on.")
        }
        Some(point) => text!("轮到{who}；光标在 {point}。", "{who} to play; the cursor is on {point}.", who = who),
        None => text!("轮到{who}。", "{who} to play.", who = who),
    };
    text!("{last}{next}", "{last}{next}", last = last, next = next)
}

fn select(
    label: Text,
    name: &'static str,
    options: impl Iterator<Item = (String, Text)>,
    value: impl ToString,
) -> Control {
    Control::select(label, options.collect(), value, Action::command(name, ""))
}

fn named<T: PartialEq>(label: Text, name: &'static str, options: &[(&str, T, Text)], chosen: &T) -> Control {
    let value = options.iter().find(|option| option.1 == *chosen).map_or("", |option| option.0);
    select(label, name, options.iter().map(|option| (option.0.to_owned(), option.2.clone())), value)
}

fn button(label: Text, name: &'static str) -> Control {
    Control::button(label, Action::command(name, ""))
}

pub(super) fn controls(game: &Go, state: &Position, ui: &Ui) -> Vec<Control> {
    let (is_on, can_move) = (!game.is_over(state), ui.is_readers_turn(game, state));
    let is_waiting = is_on && !ui.thinking && !can_move;
    vec![Control::row(vec![
        button(text!("停一手", "Pass"), "pass").primary(can_move && state.board.passes == 1).enabled(can_move),
        button(text!("认输", "Resign"), "resign").enabled(is_on && ui.computer(game) != [true; 2]),
        button(text!("让电脑下这手", "Computer's move"), "move").primary(is_waiting).enabled(is_on && !ui.thinking),
        named(text!("显示", "Show"), "overlay", &OVERLAYS, &ui.choices.overlay),
    ])]
}

fn settings(game: &Go, ui: &Ui) -> Vec<Control> {
    let size = game.opening.board.size();
    let sizes = (5..=19).filter(|lines| [9, 13, 19, size].contains(lines));
    let handicaps = (0..=9).filter(|count| *count == 0 || handicap_points(size, *count).is_some());
    let handicap = |count: u8| if count == 0 { text!("无", "None") } else { text!("{count} 子", "{count} stones") };
    let strength = |playouts: &u32| match playouts {
        0 => text!("只凭直觉", "Instinct only"),
        _ => text!("模拟 {playouts} 局", "{playouts} playouts"),
    };
    vec![
        Control::row(vec![
            named(text!("你执", "You play"), "side", &OPPONENTS, &ui.computer(game)),
            select(
                text!("棋力", "Strength"),
                "strength",
                STRENGTHS.iter().map(|count| (count.to_string(), strength(count))),
                ui.choices.playouts,
            ),
        ]),
        Control::row(vec![
            select(
                text!("棋盘", "Board"),
                "size",
                sizes.map(|lines| (lines.to_string(), text!("{lines} 路", "{lines} × {lines}"))),
                size,
            ),
            select(
                text!("让子", "Handicap"),
                "handicap",
                handicaps.map(|count| (count.to_string(), handicap(count))),
                game.handicap(),
            ),
        ]),
        Control::row(vec![
            button(text!("打开 SGF", "Open SGF"), "open"),
            button(text!("保存 SGF", "Save SGF"), "save"),
        ]),
    ]
}

pub(super) fn aside(game: &Go, state: &Position, ui: &Ui) -> Vec<Control> {
    let [black, white] = state.board.captures;
    let (mut controls, overlay) = (settings(game, ui), ui.choices.overlay);
    let facts = ui.source(game).map(|source| source.facts.clone()).filter(|facts| !facts.is_empty());
    controls.extend(facts.map(Control::readouts));
    controls.push(Control::readouts(vec![
        (text!("手数", "Move"), Text::plain(state.moves())),
        (text!("贴目", "Komi"), Text::plain(halves(state.komi))),
        (text!("提子（黑 · 白）", "Captures, B · W"), Text::plain(format!("{black} · {white}"))),
    ]));
    match (&ui.analysis, &ui.reply) {
        (Some(analysis), _) if overlay == Overlay::Territory => controls.push(estimate(state, analysis)),
        (Some(analysis), _) if overlay != Overlay::None => {
            controls.push(table(
                text!("{who}现在的候选点", "{who}'s choices now", who = state.board.turn.name()),
                analysis,
            ));
        }
        (_, Some((color, analysis))) => {
            controls.push(table(text!("{who}上一手的考虑", "What {who} weighed", who = color.name()), analysis));
        }
        _ => {}
    }
    controls.push(Control::note(match overlay {
        Overlay::None => text!("用“显示”把网络的直觉、搜索的次数或地盘画在棋盘上。", "Use Show to see the network's instinct, the search's visits or the territory on the board."),
        Overlay::Policy => text!("方块越红，网络越觉得高手会下在那里；数字是百分比。", "The redder a square, the more the network expects a strong player to move there. Numbers are percentages."),
        Overlay::Search => text!("圆越蓝，从那里开始的模拟越多；白圈是搜索的选择。", "The bluer a disc, the more playouts began there. The white ring is the search's choice."),
        Overlay::Territory => text!("方块越大，该点越常归那一方；带方块的棋子多半已死。", "The larger a square, the more often that side ends up with the point. A stone with a square on it is probably dead."),
    }));
    controls
}

fn estimate(state: &Position, analysis: &Analysis) -> Control {
    let lead = analysis.holds.iter().sum::<i32>() / 50 - state.white_extra();
    let (leader, points) = (if lead > 0 { Color::Black } else { Color::White }, (lead.abs() + 1) / 2);
    Control::paragraph(text!(
        "估计{who}领先约 {points} 点（已计贴目）。",
        "{who} leads by about {points}, after komi.",
        who = leader.name()
    ))
}

fn table(caption: Text, analysis: &Analysis) -> Control {
    let columns = if analysis.playouts() == 0 { 2 } else { 4 };
    let percent = |share: u32, whole: u32| Text::plain(format!("{}%", (share * 100 + whole / 2) / whole));
    let row = |one: &Candidate| {
        let (name, prior) = match one.point {
            Point::PASS => (text!("停一手", "pass"), Text::plain("–")),
            point => (Text::plain(point), percent(one.prior, CERTAIN)),
        };
        [name, prior, Text::plain(one.visits), percent(one.win_permille, 1000)][..columns].to_vec()
    };
    let header = [text!("着手", "Move"), text!("策略", "Policy"), text!("模拟", "Visits"), text!("胜率", "Wins")];
    let rows = analysis.candidates.iter().filter(|one| columns == 2 || one.visits > 0).take(5).map(row).collect();
    Control::table(Table { caption, header: header[..columns].to_vec(), rows })
}
