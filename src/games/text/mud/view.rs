//! The mud's page: the three states, the ring of places and the bars of a fight.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::about::PLACES;
use super::{Mode, Mud, Op, State};
use crate::games::text::diagram::{Diagram, Mark, Place, Way};
use crate::games::text::widgets::{
    board_width, caption, card, number, play_again, quotient, react_to_play_again, show_pool,
};
use crate::scene::{Action, Align, Area, Context, Control, Host, Ink, Input, Node, Point, Scene, Screen, View, piece};
use crate::{Game, Text, text};
use serde_json::Value;

const MODES: [Text; 3] = [Text::new("探索", "Exploring"), Text::new("战斗", "Fighting"), Text::new("倒下", "Dead")];

fn draw_machine(state: &State, scene: &mut Scene) {
    let (pitch, here) = (scene.width * 0.345, state.mode as u32);
    let mut machine = Diagram::new(pitch * 0.66, 32.0);
    let met = [true, state.tally.fights > 0, state.mode == Mode::Dead];
    for (key, name) in (0..).zip(MODES) {
        let at = Point::new(scene.width / 2.0 + (key as f32 - 1.0) * pitch, 34.0);
        let mark = if key == Mode::Dead as u32 { Mark::Loss } else { Mark::None };
        machine.places.push(Place { key, at, name, visited: met[key as usize], mark, ..Place::default() });
    }
    for (from, to, walked) in [(0, 1, met[1]), (1, 0, state.tally.kills > 0), (1, 2, met[2])] {
        let past = if walked { Way::Walked } else { Way::Idle };
        machine.link(from, to, if from == here { Way::Open } else { past });
    }
    machine.draw(scene, here, None);
}

fn draw_ring(state: &State, scene: &mut Scene, area: Area, pointed_at: Option<&Action>) {
    let mut ring = Diagram::new(area.width * 0.35, 32.0);
    let is_open =
        |from: u8, to: u8| state.mode == Mode::Exploring && from == state.place && state.neighbours().contains(&to);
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
    for (from, to) in (0..8).map(|link| (link / 2, (link / 2 + 1 + link % 2 * 2) % 4)) {
        let past = if (from, to) == (state.came_from, state.place) { Way::Walked } else { Way::Idle };
        ring.link(from.into(), to.into(), if is_open(from, to) { Way::Open } else { past });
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
                &text!("四下无敌。", "No monster in sight."),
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
        let hint = context.hint.map(Action::op);
        draw_ring(state, &mut scene, ring, context.hover.or(hint.as_ref()));
        scene.add(Node::rect(1.0, 67.0, scene.width - 2.0, 1.0, 0.0).fill(Ink::Line));
        self.draw_bars(state, &mut scene, bars);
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
            Mode::Dead => text!("你倒在 {level} 级，共击杀 {kills} 只。", "You fell at level {level}. Kills: {kills}."),
        }
    }
}

impl View for Mud {
    type Ui = ();

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let mut screen = Screen::new(self.picture(state, context), self.status(state));
        let [on, back] = state.neighbours().map(Op::Go);
        let mut buttons = Vec::new();
        if state.mode == Mode::Dead {
            buttons.push(play_again());
        } else {
            for (key, op) in [("ArrowLeft", back), ("ArrowRight", on), ("a", Op::Attack), ("s", Op::Heal)] {
                let button = Control::button(self.describe(state, &op), Action::op(op));
                buttons.push(button.enabled(self.refusal(state, op).is_none()).primary(context.hint == Some(op)));
                screen.on_key(key, Action::op(op));
            }
        }
        let tally = &state.tally;
        let ratio =
            |total, count| if count == 0 { Text::new("—", "—") } else { Text::plain(quotient(total, count)) };
        screen.millis = 260;
        screen.controls = vec![Control::row(buttons), Control::log(9)];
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

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        show_pool(Self::METRICS, proxy)
    }
}
