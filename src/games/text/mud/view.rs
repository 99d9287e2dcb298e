//! The mud's page: the three states, the ring of places and the bars of a fight.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::about::PLACES;
use super::{Mode, Mud, Op, State, neighbours};
use crate::games::text::diagram::{Diagram, Mark, Place, Way};
use crate::games::text::widgets::{
    add_divider, board_width, caption, card, number, play_again, pointed_at, quotient, react_to_play_again,
};
use crate::scene::{Action, Align, Area, Context, Control, Host, Ink, Input, Node, Point, Scene, Screen, View, piece};
use crate::{Game, Text, text};

const MODES: [Text; 3] = [Text::new("探索", "Exploring"), Text::new("战斗", "Fighting"), Text::new("倒下", "Dead")];

/// For each place, the arrows that point on the map to its two [`neighbours`].
const ARROWS: [[&str; 2]; 4] =
    [["ArrowRight", "ArrowDown"], ["ArrowDown", "ArrowLeft"], ["ArrowLeft", "ArrowUp"], ["ArrowUp", "ArrowRight"]];

fn draw_machine(state: &State, scene: &mut Scene) {
    use Mode::{Dead, Exploring, Fighting};
    let pitch = scene.width * 0.345;
    let mut machine = Diagram::new(pitch * 0.66, 32.0);
    let (has_fought, has_killed, has_died) = (state.tally.fights > 0, state.tally.kills > 0, state.mode == Dead);
    for (mode, visited) in [(Exploring, true), (Fighting, has_fought), (Dead, has_died)] {
        let (key, name) = (mode as u32, MODES[mode as usize].clone());
        let at = Point::new(scene.width / 2.0 + (key as f32 - 1.0) * pitch, 34.0);
        let mark = if mode == Dead { Mark::Loss } else { Mark::None };
        machine.places.push(Place { key, at, name, visited, mark, ..Place::default() });
    }
    for (from, to, walked) in
        [(Exploring, Fighting, has_fought), (Fighting, Exploring, has_killed), (Fighting, Dead, has_died)]
    {
        machine.link(from as u32, to as u32, Way::of(from == state.mode, walked));
    }
    machine.draw(scene, state.mode as u32, None);
}

fn draw_ring(state: &State, scene: &mut Scene, area: Area, pointed_at: Option<&Action>) {
    let mut ring = Diagram::new(area.width * 0.35, 32.0);
    let is_open = |from: u8, to: u8| {
        state.mode == Mode::Exploring && from == state.place && neighbours(state.place).contains(&to)
    };
    for (place, (across, down)) in (0..).zip([(0.22, 0.22), (0.78, 0.22), (0.78, 0.78), (0.22, 0.78)]) {
        ring.places.push(Place {
            key: place.into(),
            at: Point::new(area.x + area.width * across, area.y + area.height * down),
            name: PLACES[usize::from(place)].name.clone(),
            visited: state.visited >> place & 1 == 1,
            action: is_open(state.place, place).then(|| Action::op(Op::Go(place))),
            ..Place::default()
        });
    }
    for (from, to) in (0..4).flat_map(|from| neighbours(from).map(|to| (from, to))) {
        let was_last_step = (from, to) == (state.came_from, state.place);
        ring.link(from.into(), to.into(), Way::of(is_open(from, to), was_last_step));
    }
    ring.draw(scene, state.place.into(), pointed_at);
}

fn bar(name: &Text, value: i64, most: i64, ink: Ink, width: f32) -> Vec<Node> {
    vec![
        caption(0.0, 0.0, name, width * 0.55).fill(Ink::Text),
        caption(width, 0.0, &Text::plain(format_args!("{value} / {most}")), width * 0.45).align(Align::Right),
        Node::rect(0.0, 10.0, width, 8.0, 4.0).fill(Ink::Well),
        Node::rect(0.0, 10.0, width * value as f32 / most as f32, 8.0, 4.0).fill(ink).key(0),
    ]
}

impl Mud {
    fn draw_bars(&self, state: &State, scene: &mut Scene, area: Area) {
        let (level, pitch) = (state.level, area.height / 3.0);
        let mut add =
            |row: u32, parts| scene.add(Node::group(area.x, area.y + row as f32 * pitch, parts).key(100 + row));
        add(0, bar(&text!("你的生命", "Your hit points"), state.hp, self.max_hp(state), Ink::Green, area.width));
        add(
            1,
            bar(
                &text!("{level} 级的经验", "Level {level} experience"),
                state.xp,
                self.xp_needed(state),
                Ink::Blue,
                area.width,
            ),
        );
        if state.monster_hp > 0 {
            let mut parts =
                bar(&state.monster().name, state.monster_hp, self.monster_max_hp(state), Ink::Red, area.width);
            parts[0].pose.at.x = 20.0;
            parts.push(piece([0, 3, 6, 4, 7][usize::from(state.monster)], 8.0).at(7.0, -1.0));
            add(2, parts);
        } else {
            scene.add(caption(
                area.x,
                area.y + 2.0 * pitch + 6.0,
                &text!("附近没有怪物。", "No monster in sight."),
                area.width,
            ));
        }
    }

    fn picture(&self, state: &State, context: &Context<'_, Self>) -> Scene {
        let (ring, bars, height) = if context.narrow {
            (Area::new(30.0, 72.0, 280.0, 130.0), Area::new(20.0, 216.0, 300.0, 108.0), 322.0)
        } else {
            (Area::new(14.0, 72.0, 270.0, 150.0), Area::new(314.0, 98.0, 220.0, 126.0), 228.0)
        };
        let description = text!(
            "状态图和地图。状态：{mode}；地点：{place}。",
            "The state graph and the map. {mode}, at the {place}.",
            mode = MODES[state.mode as usize],
            place = state.place().name
        );
        let mut scene = card(board_width(context.narrow), height, description);
        draw_machine(state, &mut scene);
        draw_ring(state, &mut scene, ring, pointed_at(context).as_ref());
        add_divider(&mut scene, 67.0);
        self.draw_bars(state, &mut scene, bars);
        if state.mode == Mode::Dead {
            scene.banner(text!("你倒下了", "You fell"), self.status(state));
        }
        scene
    }

    fn status(&self, state: &State) -> Text {
        let (level, kills, hp, theirs) = (state.level, state.tally.kills, state.hp, state.monster_hp);
        match state.mode {
            Mode::Exploring => text!(
                "你在{place}，生命 {hp}。往哪边走？",
                "You are at the {place} with {hp} HP. Which way?",
                place = state.place().name
            ),
            Mode::Fighting => text!(
                "战斗中：{monster}还有 {theirs} 点生命，你有 {hp} 点。",
                "A fight: the {monster} has {theirs} HP, and you have {hp}.",
                monster = state.monster().name
            ),
            Mode::Dead => text!(
                "{monster}打掉了你最后的生命。你到了 {level} 级，共击杀 {kills} 只。",
                "The {monster} took your last hit point, at level {level}. Kills: {kills}.",
                monster = state.monster().name
            ),
        }
    }
}

impl View for Mud {
    type Ui = ();

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let mut screen = Screen::new(self.picture(state, context), self.status(state));
        if state.mode == Mode::Dead {
            screen.controls.push(Control::row(vec![play_again()]));
        } else {
            let ([on, back], [on_key, back_key]) =
                (neighbours(state.place).map(Op::Go), ARROWS[usize::from(state.place)]);
            let mut buttons = Vec::new();
            for (key, op) in [(back_key, back), (on_key, on), ("a", Op::Attack), ("s", Op::Heal)] {
                let button = Control::button(self.describe(state, &op), Action::op(op));
                buttons.push(button.enabled(self.refusal(state, op).is_none()).primary(context.hint == Some(op)));
                screen.on_key(key, Action::op(op));
            }
            let per_row = if context.narrow { 2 } else { 4 };
            screen.controls.extend(buttons.chunks(per_row).map(|row| Control::row(row.to_vec())));
        }
        let tally = &state.tally;
        let ratio =
            |total, count| if count == 0 { Text::new("—", "—") } else { Text::plain(quotient(total, count)) };
        screen.millis = 260;
        screen.controls.push(Control::log(if context.narrow { 4 } else { 9 }));
        screen.aside = vec![Control::readouts(vec![
            (text!("等级", "Level"), number(state.level)),
            (text!("攻击", "Attack"), number(self.attack(state))),
            (text!("击杀", "Kills"), number(tally.kills)),
            (text!("步数", "Steps"), number(tally.steps)),
            (text!("每战间隔步数", "Steps a fight"), ratio(tally.steps, tally.fights)),
            (text!("每战出手次数", "Blows a fight"), ratio(tally.blows, tally.fights)),
        ])];
        screen
    }

    fn react(&self, _state: &State, _ui: &mut (), input: Input<'_>, host: &mut Host<'_>) {
        react_to_play_again(input, host);
    }

    fn describe(&self, _state: &State, op: &Op) -> Text {
        match op {
            Op::Go(place) => text!("去{place}", "To the {place}", place = PLACES[usize::from(*place)].name),
            Op::Attack => text!("攻击", "Attack"),
            Op::Heal => text!("治疗", "Heal"),
            Op::Reset => text!("重置", "Reset"),
        }
    }

    fn sketch(&self, state: &State) -> Text {
        let mut ops = Vec::new();
        if !self.is_over(state) {
            self.legal(state, &mut ops);
        }
        let ops = Text::list(&ops.iter().map(Text::plain).collect::<Vec<_>>());
        text!("{status}\n{ops}", "{status}\n{ops}", status = self.status(state), ops = ops)
    }
}
