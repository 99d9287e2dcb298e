//! The generator's page: the map as it is dug, with the graph of rooms beside it.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::plan::{Plan, Room, Step};
use super::{Dungeon, Op};
use crate::games::dungeons::film::Film;
use crate::games::dungeons::page::{Frame, figures};
use crate::scene::{Action, Area, Context, Control, Host, Ink, Input, Node, Point, Scene, Screen, View};
use crate::{Text, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const ROOM_KEYS: u32 = 1 << 16;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ui {
    /// The first of two rooms to join.
    picked: Option<u32>,
    film: Film,
    /// The seed and number of the dungeon that the two fields above speak of.
    subject: (u32, u32),
}

fn area(frame: &Frame, room: Room) -> Area {
    let corner = frame.corner(room.x, room.y);
    Area::new(corner.x, corner.y, room.width as f32 * frame.side, room.height as f32 * frame.side)
}

fn room_badge(at: Point, radius: f32, index: u32, picked: bool) -> Node {
    let (fill, ink) = if picked { (Ink::Accent, Ink::Paper) } else { (Ink::Surface, Ink::Text) };
    let number = Node::label(0.0, 0.0, radius * 1.3, Text::plain(index + 1)).bold().fill(ink).fit(radius * 1.9);
    Node::group(at.x, at.y, vec![Node::circle(0.0, 0.0, radius).fill(fill).stroke(Ink::Muted, 1.0), number])
}

/// Draws `plan`. The rooms of the `finished` dungeon take taps all along, so that a tap need not wait for the film.
fn draw_map(finished: &Plan, plan: &Plan, last: Option<Step>, context: &Context<'_, Dungeon>) -> Scene {
    let (grid, width) = (plan.grid, if context.narrow { 340.0 } else { 560.0 });
    let side = (width / grid.width.max(grid.height) as f32).min(40.0);
    let (height, rooms, corridors) = (side * grid.height as f32, plan.rooms.len(), plan.corridors.len());
    let frame = Frame { grid, origin: Point::new((width - side * grid.width as f32) / 2.0, 0.0), side };
    let description =
        text!("地牢地图：{rooms} 个房间，{corridors} 条走廊", "A dungeon map. Rooms: {rooms}; corridors: {corridors}");
    let mut scene = Scene::new(width, height.ceil(), description);
    scene.add(Node::rect(frame.origin.x, 0.0, side * grid.width as f32, height, side.min(10.0)).fill(Ink::Slate));
    let columns = (1..grid.width).map(|x| [frame.corner(x, 0), frame.corner(x, grid.height)]);
    let lines = columns.chain((1..grid.height).map(|y| [frame.corner(0, y), frame.corner(grid.width, y)]));
    let lines = Node::segments(lines.collect());
    scene.add(lines.clone().stroke(Ink::White, side / 20.0).alpha(0.07));

    for (index, ends) in plan.corridors.iter().enumerate().rev() {
        let route = plan.route(*ends).map(|[x, y]| frame.centre(grid.cell(x, y)));
        let ink = if index + 1 >= rooms { Ink::Teal } else { Ink::Wood };
        let bar = |from: Point, to: Point| {
            let (x, y) = (from.x.min(to.x) - side / 2.0, from.y.min(to.y) - side / 2.0);
            Node::rect(x, y, (to.x - from.x).abs() + side, (to.y - from.y).abs() + side, 0.0).fill(ink)
        };
        scene.add(Node::group(0.0, 0.0, vec![bar(route[0], route[1]), bar(route[1], route[2])]).key(index as u32));
    }
    for (room, index) in plan.rooms.iter().zip(0..) {
        scene.add(area(&frame, *room).node(0.0).fill(Ink::White).key(ROOM_KEYS + index));
    }
    scene.add(lines.stroke(Ink::Slate, side / 20.0).alpha(0.25));
    for (room, index) in plan.rooms.iter().zip(0..) {
        let ([x, y], action) = (room.centre(), Action::command("room", index + 1));
        let picked = context.ui.picked == Some(index);
        if picked || context.hover == Some(&action) {
            scene.add(area(&frame, *room).node(0.0).stroke(Ink::Orange, 3.0));
        }
        scene.add(room_badge(frame.centre(grid.cell(x, y)), (side * 1.1).clamp(4.0, 10.0), index, picked));
    }
    for (room, number) in finished.rooms.iter().zip(1..) {
        scene.on_click(area(&frame, *room), Action::command("room", number));
    }
    match last {
        Some(Step::Rejected(room)) => {
            let outline = area(&frame, room).node(0.0);
            scene.add(outline.clone().fill(Ink::Red).alpha(0.3));
            scene.add(outline.stroke(Ink::Red, 2.0).dashed());
        }
        Some(Step::Placed(room)) => scene.add(area(&frame, room).node(0.0).stroke(Ink::Green, 2.5)),
        Some(Step::Dug(ends)) => {
            let route = plan.route(ends).map(|[x, y]| frame.centre(grid.cell(x, y)));
            scene.add(Node::line(route.to_vec()).stroke(Ink::Green, 2.5).dashed());
        }
        None => {}
    }
    scene
}

/// The rooms in a row: the chain is the line through them, and each loop an arch.
fn draw_graph(plan: &Plan, picked: Option<u32>) -> Scene {
    const BASE: f32 = 84.0;
    let (count, loops) = (plan.rooms.len() as u32, plan.loops());
    let description = text!("房间连成一条链，另有 {loops} 个环", "The rooms form a chain. Loops: {loops}");
    let (mut scene, pitch) = (Scene::new(340.0, BASE + 18.0, description), 340.0 / count.max(1) as f32);
    let place = |room: u32| Point::new((room as f32 + 0.5) * pitch, BASE);
    for (&[from, to], index) in plan.corridors.iter().zip(1..) {
        let (start, end) = (place(from), place(to));
        let (middle, reach) = ((start.x + end.x) / 2.0, (end.x - start.x).abs() / 2.0);
        let arch = (0..=18_u8).map(|part| Point::polar(reach, f32::from(part) * 10.0));
        scene.add(if index < count {
            Node::line(vec![start, end]).stroke(Ink::Wood, 4.0)
        } else {
            Node::line(arch.map(|point| Point::new(middle + point.x, BASE - point.y * 0.48)).collect())
                .stroke(Ink::Teal, 2.0)
        });
    }
    for room in 0..count {
        scene.add(room_badge(place(room), (pitch * 0.4).min(11.0), room, picked == Some(room)));
        scene.on_click(Area::around(place(room), (pitch / 2.0).min(18.0)), Action::command("room", room + 1));
    }
    scene
}

fn readouts(plan: &Plan) -> Control {
    let mut pairs = figures([
        (text!("房间", "Rooms"), plan.rooms.len() as u32),
        (text!("尝试次数", "Tries"), plan.tries),
        (text!("环", "Loops"), plan.loops()),
        (text!("房间面积", "Room area"), plan.room_area()),
        (text!("走廊面积", "Corridor area"), plan.dug),
        (text!("最远步数", "Longest walk"), plan.survey().longest_walk),
    ]);
    let ratio = Text::plain(format_args!("{:.2}", f64::from(plan.ratio_permille()) / 1000.0));
    pairs.push((text!("房间 ÷ 走廊", "Area ratio"), if plan.dug == 0 { Text::plain("–") } else { ratio }));
    pairs.push((
        text!("连通", "Connected"),
        if !plan.rooms.is_empty() && plan.is_connected() { text!("是", "Yes") } else { text!("否", "Not yet") },
    ));
    Control::readouts(pairs)
}

/// What the step that the film shows has done to `plan`.
fn caption(plan: &Plan, last: Option<Step>) -> Text {
    let (tries, rooms) = (plan.tries, plan.rooms.len());
    match last {
        None => text!("起初全是岩石。", "At first it is all rock."),
        Some(Step::Placed(_)) => text!("第 {tries} 次尝试：放下房间 {rooms}。", "Try {tries} places room {rooms}."),
        Some(Step::Rejected(_)) => {
            text!("第 {tries} 次尝试：离别的房间太近，作废。", "Try {tries} is too close to another room.")
        }
        Some(Step::Dug(ends)) => {
            let [from, to] = ends.map(|room| room + 1);
            text!("从房间 {from} 挖到房间 {to}。", "A corridor runs from room {from} to room {to}.")
        }
    }
}

impl View for Dungeon {
    type Ui = Ui;

    fn draw(&self, plan: &Plan, context: &Context<'_, Self>) -> Screen {
        let (ui, number, rooms) = (context.ui, plan.number, plan.rooms.len());
        let rewound = ui.film.step(plan.steps()).map(|steps| plan.rewound(&self.settings, steps));
        let (shown, last) = rewound.as_ref().map_or((plan, None), |(plan, last)| (plan, *last));
        let status = match ui.picked.map(|room| room.saturating_add(1)) {
            _ if rewound.is_some() => caption(shown, last),
            Some(room) => text!("从房间 {room} 挖到哪一间？", "Dig from room {room} to which other?"),
            None => text!(
                "第 {number} 座地牢。先后点两个房间，把它们连起来。",
                "Dungeon {number}. Tap two rooms to join them."
            ),
        };
        let mut screen = Screen::new(draw_map(plan, shown, last, context), status);
        let button = |op| Control::button(self.describe(plan, &op), Action::op(op));
        let can_loop = plan.corridors.len() < rooms * (rooms - 1) / 2;
        screen.controls = vec![Control::row(vec![button(Op::New).primary(true), button(Op::Loop).enabled(can_loop)])];
        ui.film.add_controls(&mut screen, text!("生成步骤", "Steps taken"), plan.steps());
        screen.aside = vec![
            readouts(shown),
            Control::heading(text!("房间连成的图", "The rooms as a graph")),
            Control::figure(draw_graph(shown, ui.picked)),
            Control::log(4),
        ];
        screen.on_key("n", Action::op(Op::New));
        screen.on_key("l", Action::op(Op::Loop));
        screen.tools.hint = false;
        screen
    }

    fn react(&self, plan: &Plan, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        let subject = (plan.seed, plan.number);
        match input {
            Input::Opened { .. } => ui.subject = subject,
            Input::Changed { by_player } => {
                let is_new = plan.seed != ui.subject.0 || plan.number > ui.subject.1;
                *ui = Ui { subject, ..Ui::default() };
                if by_player && is_new {
                    ui.film.play(plan.steps(), host);
                }
            }
            Input::Command("room", number) => {
                ui.film.close();
                let room = number.parse::<u32>().ok().and_then(|number| number.checked_sub(1));
                match (ui.picked.take(), room) {
                    (Some(from), Some(to)) if from != to => host.play(Op::Join([from, to])),
                    (None, _) => ui.picked = room,
                    _ => {}
                }
            }
            Input::Command(name, value) => ui.film.command(name, value, plan.steps(), host),
            _ => {}
        }
    }

    fn remember(ui: &Ui) -> Value {
        json!(ui)
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        *ui = Ui::deserialize(memory).unwrap_or_default();
    }

    fn describe(&self, _plan: &Plan, op: &Op) -> Text {
        match *op {
            Op::New => text!("再生成一座", "Another dungeon"),
            Op::Loop => text!("加一个环", "Add a loop"),
            Op::Join(ends) => {
                let [from, to] = ends.map(|room| room + 1);
                text!("从房间 {from} 挖到房间 {to}", "Dig from room {from} to room {to}")
            }
        }
    }

    fn sketch(&self, plan: &Plan) -> Text {
        let mut rows = plan.grid.rows(|cell| plan.symbol(cell));
        for (room, number) in plan.rooms.iter().zip(1..) {
            let ([x, y], label) = (room.centre().map(|part| part as usize), format!("{number}"));
            let start = (x + 1).saturating_sub(label.len());
            rows[y].replace_range(start..start + label.len(), &label);
        }
        let (map, rooms, corridors) = (rows.join("\n"), plan.room_area(), plan.dug);
        text!(
            "{map}\n房间（.）{rooms} 格，走廊（+）{corridors} 格",
            "{map}\nRoom cells (.): {rooms}; corridor cells (+): {corridors}"
        )
    }
}
