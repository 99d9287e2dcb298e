//! The screen on which a level is played.

use super::attempt::{Attempt, Mode};
use super::menus::button;
use super::progress::{Count, stars_for};
use super::{Ui, awards, chamber, label};
use crate::games::grainfall::Grainfall;
use crate::games::grainfall::cell::Move;
use crate::games::grainfall::state::State;
use crate::scene::{Action, Align, Area, Context, Control, Host, Ink, Node, Phase, Point, Pointer, Scene, Screen};
use crate::{Text, text};

/// A shorter drag across the chamber is a slip of the finger.
const LEAST_SWIPE: f32 = 40.0;

/// A swipe to the left or right does what that arrow key does. One up or down is left to scroll the page.
pub(super) fn swipe(pointer: &Pointer<'_>, host: &mut Host<'_>) {
    let (across, down) = (pointer.at.x - pointer.from.x, pointer.at.y - pointer.from.y);
    if pointer.phase == Phase::Up && across.abs() >= LEAST_SWIPE.max(down.abs()) {
        host.play(if across < 0.0 { Move::Ccw } else { Move::Cw });
    }
}

/// What Enter does once the level is over.
fn onward(ui: &Ui, state: &State) -> (Text, &'static str) {
    match (ui.attempt.mode, state.is_won()) {
        (Mode::Tower { .. }, true) => (text!("上一层", "Next floor"), "tower"),
        (Mode::Tower { .. }, false) => (text!("重新登塔", "Climb again"), "tower"),
        (Mode::Single, _) | (_, false) => (text!("再来一次", "Play again"), "restart"),
        (Mode::Campaign(slot), _) if slot.next().is_some() => (text!("下一关", "Next level"), "next"),
        (Mode::Trial | Mode::Shared, _) => (text!("回到工坊", "To the workshop"), "workshop"),
        _ => (text!("回到地图", "To the map"), "map"),
    }
}

/// The headline and the reason.
fn ending(state: &State) -> (Text, Text) {
    let (moves, grains) = (state.moves_used, state.grains_left());
    if state.is_won() {
        (text!("过关！", "Won!"), text!("第 {moves} 步，砂全部归汇。", "All the sand is home on move {moves}."))
    } else if state.lost > 0 {
        (text!("本关失败。", "Lost."), text!("有砂落入了尖刺。", "Sand fell on a spike."))
    } else {
        (
            text!("步数用完了。", "Out of moves."),
            text!("还有 {grains} 粒砂没有归汇。", "Grains not yet home: {grains}."),
        )
    }
}

fn status(ui: &Ui, state: &State, moving: bool) -> Text {
    let left = state.moves_left();
    match ui.attempt.mode {
        _ if moving => text!("砂在下落……", "The sand is settling…"),
        _ if state.is_over() => {
            let (headline, reason) = ending(state);
            text!("{headline}{reason}", "{headline} {reason}", headline = headline, reason = reason)
        }
        Mode::Tower { .. } => {
            text!("只有一条命，不能撤销；还剩 {left} 步。", "One life and no undo. Moves left: {left}.")
        }
        mode if ui.has_won_daily(mode) => text!(
            "这一天的挑战已经赢过，再玩不影响记录；还剩 {left} 步。",
            "You have won this daily; playing again risks nothing. Moves left: {left}."
        ),
        Mode::Campaign(slot) if slot.place().1 == 0 && slot.0 > 0 => super::codex::lesson(slot.place().0),
        _ => text!(
            "转动砂箱，把砂送进同色的汇；还剩 {left} 步。",
            "Turn the chamber to bring each grain to its sink. Moves left: {left}."
        ),
    }
}

fn draw_heading(scene: &mut Scene, state: &State, context: &Context<'_, Grainfall>, width: f32) {
    let (ui, left) = (context.ui, state.moves_left());
    let (home, needed) = (state.collected, state.collected + state.grains_left() + state.lost);
    scene.add(label(2.0, 14.0, 17.0, ui.attempt.mode.title()).bold().fit(if context.narrow { 180.0 } else { 160.0 }));
    scene.add(label(2.0, 36.0, 13.0, text!("归汇 {home} / {needed}", "Collected {home} / {needed}")).fill(Ink::Muted));
    let count = Node::label(width - 2.0, 14.0, 17.0, text!("还剩 {left} 步", "Moves left: {left}")).align(Align::Right);
    scene.add(count.bold().fill(if left <= 2 { Ink::Accent } else { Ink::Text }));
    if let Some(par) = ui.attempt.par {
        scene.add(
            Node::label(width - 2.0, 36.0, 13.0, text!("最短 {par} 步", "Shortest {par}"))
                .align(Align::Right)
                .fill(Ink::Muted),
        );
    }
}

fn draw_cards(scene: &mut Scene, row: Area, state: &State, context: &Context<'_, Grainfall>) {
    let (ui, width) = (context.ui, (row.width - 16.0) / 3.0);
    for (place, (turn, key)) in [(Move::Ccw, "←"), (Move::Flip, "␣"), (Move::Cw, "→")].into_iter().enumerate() {
        let card = Area::new(row.x + place as f32 * (width + 8.0), row.y, width, row.height);
        let (hinted, action) = (context.hint.or(ui.hint) == Some(turn), Action::op(turn));
        let edge = if hinted || context.hover == Some(&action) { Ink::Accent } else { Ink::Line };
        let (x, size) = (card.x + width / 2.0, (card.height - 34.0).min(width - 14.0));
        scene.add(card.node(10.0).fill(Ink::Surface).stroke(edge, if hinted { 3.0 } else { 1.0 }));
        let words = text!("{key} {name}", "{key} {name}", name = turn.name());
        scene.add(Node::label(x, card.y + card.height - 14.0, 13.0, words).fit(width - 8.0));
        scene.on_click(card, action);
        let y = card.y + 7.0 + size / 2.0;
        if context.cue.is_some() || ui.progress.get(Count::HidesPreviews) != 0 {
            scene.add(Node::label(x, y, 40.0, Text::plain(["↺", "⇅", "↻"][place])).fill(Ink::Muted).alpha(0.6));
            continue;
        }
        let next = state.after(&[turn]);
        scene.add(Node::group(x, y, vec![chamber::draw(&next.board, size, None, 0.0)]).key(place as u32));
        let (tag, ink) = match next.collected - state.collected {
            _ if next.lost > 0 => (text!("尖刺！", "Spike!"), Ink::Red),
            _ if next.is_won() => (text!("过关", "Wins"), Ink::Green),
            0 => continue,
            more => (Text::plain(format_args!("+{more}")), Ink::Green),
        };
        scene.add(Node::rect(x - 28.0, card.y - 9.0, 56.0, 19.0, 9.5).fill(ink));
        scene.add(Node::label(x, card.y + 0.5, 12.0, tag).bold().fill(Ink::Black));
    }
}

fn draw_result(scene: &mut Scene, row: Area, state: &State, ui: &Ui) {
    let x = row.x + row.width / 2.0;
    scene.add(row.node(10.0).fill(Ink::Surface).stroke(Ink::Line, 1.0));
    let Attempt { mode, par, demo, .. } = ui.attempt;
    let earned = par.filter(|_| state.is_won() && !demo).map(|par| stars_for(state.moves_used.into(), par));
    if let Some(stars) = earned {
        for place in 0..3 {
            let star = chamber::star(5, 20.0, 9.5).at(x + 48.0 * (f32::from(place) - 1.0), row.y + 32.0);
            let star = match (place < stars, ui.unsaved) {
                (true, false) => star.fill(Ink::Yellow),
                (true, true) => star.stroke(Ink::Yellow, 2.0),
                (false, _) => star.fill(Ink::Line),
            };
            scene.add(star.enter(|pose| pose.scale = 0.0));
        }
    } else {
        let words = match (mode.is_tower(), state.is_won()) {
            (_, true) if demo => text!("演示不得星", "A demonstration earns no stars"),
            (_, true) => text!("解开了", "Solved"),
            (true, false) => text!("这次登塔到此为止", "This climb is over"),
            (false, false) => text!("可以撤销，或者从头再来", "Undo, or start again"),
        };
        scene.add(Node::label(x, row.y + 32.0, 16.0, words).fit(row.width - 20.0));
    }
    let footnote = if ui.unsaved {
        Some(text!("未保存：离开前请导出进度", "Not saved: export your progress before you leave"))
    } else {
        let names = awards::names(ui.new_awards);
        (ui.new_awards != 0).then(|| text!("新成就：{names}", "Achieved: {names}", names = names))
    };
    if let Some(words) = footnote {
        scene.add(Node::label(x, row.y + 66.0, 13.0, words).fill(Ink::Accent).fit(row.width - 20.0));
    }
    let (words, command) = onward(ui, state);
    let button = Area::new(x - 90.0, row.y + row.height - 48.0, 180.0, 38.0);
    scene.add(button.node(9.0).fill(Ink::Accent));
    scene.add(
        Node::label(x, button.y + 19.0, 15.0, text!("{words} ⏎", "{words} ⏎", words = words)).bold().fill(Ink::Paper),
    );
    scene.on_click(button, Action::command(command, ""));
}

pub(super) fn draw(state: &State, context: &Context<'_, Grainfall>) -> Screen {
    let (ui, moving) = (context.ui, context.cue.is_some());
    let (width, top, diameter, cards) =
        if context.narrow { (340.0, 34.0, 338.0, 130.0) } else { (560.0, 4.0, 440.0, 156.0) };
    let row = Area::new(2.0, top + diameter + 14.0, width - 4.0, cards);
    let rows = state.board.rows().join(" / ");
    let mut scene =
        Scene::new(width, row.y + cards + 2.0, text!("砂箱，从上到下：{rows}", "The chamber, from the top: {rows}"));
    let swing = ui.undone.map_or(0.0, |turn| -chamber::sweep(turn));
    let middle = Point::new(width / 2.0, top + diameter / 2.0);
    scene.add(chamber::on_disc(&state.board, diameter, context.cue, swing).at(middle.x, middle.y));
    draw_heading(&mut scene, state, context, width);
    let ended = state.is_over() && !moving;
    if ended {
        draw_result(&mut scene, row, state, ui);
        let (headline, reason) = ending(state);
        // Under the chamber, so that the last grain and what became of it stay in view.
        scene.banner_at(row.y - 0.105 * diameter, headline, reason);
    } else {
        scene.on_swipe(Area::around(middle, diameter / std::f32::consts::SQRT_2 / 2.0), "swipe", "");
        draw_cards(&mut scene, row, state, context);
    }

    let mut screen = Screen::new(scene, status(ui, state, moving));
    let (started, mut tools) = (state.moves_used > 0, Vec::new());
    for (key, turn) in [("ArrowLeft", Move::Ccw), ("ArrowRight", Move::Cw), (" ", Move::Flip)] {
        screen.on_key(key, Action::op(turn));
    }
    if ended {
        screen.on_key("Enter", Action::command(onward(ui, state).1, ""));
    }
    if !ui.attempt.mode.is_tower() {
        let hint = if ui.hint_costs(state) {
            text!("提示（花 1 个砂钟）", "Hint (1 hourglass)")
        } else {
            text!("提示（免费）", "Hint (free)")
        };
        if ui.attempt.mode != Mode::Single {
            tools.push(button(text!("撤销", "Undo"), "undo").enabled(started).repeats(true));
        }
        tools.push(button(text!("重来", "Restart"), "restart").enabled(started));
        tools.push(button(hint, "hint").enabled(!state.is_over()));
        for (key, command) in [("z", "undo"), ("r", "restart"), ("h", "hint")] {
            screen.on_key(key, Action::command(command, ""));
        }
    }
    screen.controls.push(Control::row(tools));
    screen
}
