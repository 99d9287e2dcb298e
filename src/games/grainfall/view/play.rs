//! The screen on which a level is played.

use super::progress::{Count, stars_for};
use super::{Mode, Ui, awards, chamber, label};
use crate::games::grainfall::campaign::CHAPTERS;
use crate::games::grainfall::cell::Move;
use crate::games::grainfall::state::State;
use crate::games::grainfall::{Grainfall, calendar};
use crate::scene::{Action, Align, Area, Context, Control, Host, Ink, Node, Phase, Point, Pointer, Scene, Screen};
use crate::{Text, text};

/// A shorter drag across the chamber is a slip of the finger.
const LEAST_SWIPE: f32 = 40.0;

/// A swipe to the left or right does what that arrow key does, and one up or down flips.
pub(super) fn swipe(pointer: &Pointer<'_>, host: &mut Host<'_>) {
    let (across, down) = (pointer.at.x - pointer.from.x, pointer.at.y - pointer.from.y);
    if pointer.phase == Phase::Up && across.abs().max(down.abs()) >= LEAST_SWIPE {
        let sideways = if across < 0.0 { Move::Ccw } else { Move::Cw };
        host.play(if across.abs() > down.abs() { sideways } else { Move::Flip });
    }
}

fn title(mode: Mode) -> Text {
    match mode {
        Mode::Campaign(slot) => {
            let id = slot.id();
            text!("{id} {name}", "{id} {name}", name = CHAPTERS[slot.place().0].title)
        }
        Mode::Daily(day) => {
            let date = calendar::date(day);
            text!("每日 {date}", "Daily {date}")
        }
        Mode::Tower(floor) => text!("试炼塔 第 {floor} 层", "Tower, floor {floor}"),
        Mode::Trial | Mode::Shared => text!("工坊关卡", "Workshop level"),
        Mode::Single => text!("单关", "One level"),
    }
}

/// What Enter does once the level is over.
fn onward(ui: &Ui, state: &State) -> (Text, &'static str) {
    match (ui.mode, state.is_won()) {
        (Mode::Tower(_), true) => (text!("上一层", "Next floor"), "tower"),
        (Mode::Tower(_), false) => (text!("重新登塔", "Climb again"), "tower"),
        (Mode::Single, _) | (_, false) => (text!("再来一次", "Play again"), "restart"),
        (Mode::Campaign(slot), _) if slot.next().is_some() => (text!("下一关", "Next level"), "next"),
        (Mode::Trial | Mode::Shared, _) => (text!("回到工坊", "To the workshop"), "workshop"),
        _ => (text!("回到地图", "To the map"), "map"),
    }
}

fn status(ui: &Ui, state: &State, moving: bool) -> Text {
    let (moves, left) = (state.moves_used, state.moves_left());
    match ui.mode {
        _ if moving => text!("砂在下落……", "The sand is settling…"),
        _ if state.is_won() => text!("过关！用了 {moves} 步。", "Won! Moves used: {moves}."),
        _ if state.lost > 0 => text!("有一粒砂落入了尖刺。", "A grain fell on a spike."),
        _ if state.is_over() => text!("步数用完了。", "Out of moves."),
        Mode::Tower(_) => text!("只有一条命，不能撤销；还剩 {left} 步。", "One life and no undo. Moves left: {left}."),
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
    scene.add(label(2.0, 14.0, 17.0, title(ui.mode)).bold().fit(if context.narrow { 180.0 } else { 160.0 }));
    scene.add(label(2.0, 36.0, 13.0, text!("归汇 {home} / {needed}", "Collected {home} / {needed}")).fill(Ink::Muted));
    let count = Node::label(width - 2.0, 14.0, 17.0, text!("还剩 {left} 步", "Moves left: {left}")).align(Align::Right);
    scene.add(count.bold().fill(if left <= 2 { Ink::Accent } else { Ink::Text }));
    if let Some(par) = ui.par {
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
    match ui.par.filter(|_| state.is_won() && !ui.demo) {
        Some(par) => {
            for place in 0..3 {
                let ink = if place < stars_for(state.moves_used.into(), par) { Ink::Yellow } else { Ink::Line };
                let star = chamber::star(5, 20.0, 9.5).fill(ink).at(x + 48.0 * (f32::from(place) - 1.0), row.y + 32.0);
                scene.add(star.enter(|pose| pose.scale = 0.0));
            }
        }
        None => scene.add(Node::label(x, row.y + 32.0, 18.0, status(ui, state, false)).bold().fit(row.width - 20.0)),
    }
    if ui.new_awards != 0 {
        let words = text!("新成就：{names}", "Achieved: {names}", names = awards::names(ui.new_awards));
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
    } else {
        scene.on_drag(Area::around(middle, diameter / std::f32::consts::SQRT_2 / 2.0), "swipe", "");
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
    if !matches!(ui.mode, Mode::Tower(_)) {
        let hint = if ui.mode.charges_for_hints() {
            text!("提示（1 砂钟）", "Hint (1 hourglass)")
        } else {
            text!("提示", "Hint")
        };
        if ui.mode != Mode::Single {
            tools.push(ui.button(text!("撤销", "Undo"), "undo").enabled(started));
        }
        tools.push(ui.button(text!("重来", "Restart"), "restart").enabled(started));
        tools.push(ui.button(hint, "hint").enabled(!state.is_over()));
        for (key, command) in [("z", "undo"), ("r", "restart"), ("h", "hint")] {
            screen.on_key(key, Action::command(command, ""));
        }
    }
    screen.controls.push(Control::row(tools));
    screen
}
