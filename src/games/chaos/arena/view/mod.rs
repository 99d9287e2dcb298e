//! The arena's page.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod camera;
mod charts;
mod input;
mod picture;
mod preview;

use super::foresight::LOST;
use super::physics::PIXEL;
use super::spec::{PLAYERS, Player, side_name};
use super::table::Shot;
use super::{Arena, State};
use crate::scene::{Action, Context, Control, Ease, Host, Input, Screen, Table, View};
use crate::{Game, Text, text};
use input::Ui;
use preview::Preview;
use serde_json::{Value, json};

impl Arena {
    /// Whether a person is to shoot.
    fn takes_aim(&self, state: &State) -> bool {
        !self.is_over(state) && (state.table().side() == 0 || self.settings.players[1] == Player::Person)
    }

    fn status(&self, state: &State, context: &Context<'_, Self>) -> Text {
        let side = side_name(state.table().side());
        match (context.cue, context.ui.aim) {
            (Some(_), _) => text!("{side}方出手。", "{side} shoots.", side = side),
            _ if self.is_over(state) => self.result(state),
            (_, Some(aim)) => self.describe(state, &aim),
            _ if !self.takes_aim(state) => text!("轮到蓝方。", "Blue to shoot."),
            _ => text!(
                "轮到{side}方：按住一个球向后拉，再松手。",
                "{side} to shoot: pull a ball back and let go.",
                side = side
            ),
        }
    }

    fn controls(&self, context: &Context<'_, Self>) -> Vec<Control> {
        let chosen = PLAYERS.iter().find(|player| player.2 == self.settings.players[1]).map_or("", |player| player.0);
        let options = PLAYERS.map(|(value, label, _)| (value.to_owned(), label)).into();
        let row = vec![
            Control::select(text!("蓝方", "Blue"), options, chosen, Action::command("opponent", "")),
            Control::toggle(
                text!("显示孪生对局", "Show the twin match"),
                context.ui.shows_twin,
                Action::command("twin", ""),
            ),
        ];
        vec![Control::row(row)]
    }
}

impl View for Arena {
    type Ui = Ui;

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let mut screen = Screen::new(picture::draw(self, state, context), self.status(state, context));
        screen.controls = self.controls(context);
        let width = if context.narrow { 340.0 } else { 400.0 };
        screen.aside = [charts::twin_gap(state, width), charts::error_growth(&self.settings, state, width)]
            .map(Control::figure)
            .into();
        if self.takes_aim(state) {
            input::bind_keys(&mut screen);
        }
        (screen.millis, screen.ease) = match context.cue {
            Some(cue) if cue.twin_only && !context.ui.shows_twin => (0, Ease::Linear),
            Some(cue) => (cue.millis, Ease::Linear),
            None => (240, Ease::Smooth),
        };
        screen
    }

    fn react(&self, state: &State, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        ui.react(self, state, input, host);
    }

    fn remember(ui: &Ui) -> Value {
        json!({"showsTwin": ui.shows_twin})
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        ui.shows_twin = memory["showsTwin"] == true;
    }

    fn is_bot_turn(&self, state: &State, _ui: &Ui) -> bool {
        !self.takes_aim(state)
    }

    fn describe(&self, state: &State, shot: &Shot) -> Text {
        let (name, angle, power) = (|ball| self.settings.name(ball), shot.angle, shot.power);
        let target = match Preview::of(&self.settings, state.table(), *shot).struck {
            Some(ball) => text!("撞向{name}", "into {name}", name = name(ball)),
            None => text!("撞不到球", "into nothing"),
        };
        text!(
            "{name}{target}（{angle}°，力度 {power}）",
            "{name} {target} ({angle}°, power {power})",
            name = name(shot.ball),
            target = target
        )
    }

    fn sketch(&self, state: &State) -> Text {
        const COLUMNS: i64 = 60;
        const ROWS: i64 = 20;
        let (settings, table) = (&self.settings, state.table());
        let (mut cells, mut lines, corner) =
            (vec![b'.'; (COLUMNS * ROWS) as usize], Text::default(), settings.physics.corner);
        for ball in (0..2).flat_map(|side| table.standing(settings, side)) {
            let (at, hp) = (table.bodies[ball].at, table.hp[ball]);
            let (column, row) =
                ((at.x + corner.x) * (COLUMNS - 2) / (2 * corner.x), (at.y + corner.y) * ROWS / (2 * corner.y));
            let mark = format!("{}{ball}", ['R', 'B'][settings.heroes[ball].side]);
            cells[(row * COLUMNS + column) as usize..][..mark.len()].copy_from_slice(mark.as_bytes());
            let (x, y) = (at.x / PIXEL, at.y / PIXEL);
            lines = text!(
                "{lines}\n{ball:>2} {name}：生命 {hp}，位于 ({x}, {y})",
                "{lines}\n{ball:>2} {name}: {hp} HP at ({x}, {y})",
                lines = lines,
                name = settings.name(ball)
            );
        }
        let board = cells.chunks(COLUMNS as usize).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n");
        let side = side_name(table.side());
        let news = if self.is_over(state) {
            self.result(state)
        } else {
            text!("轮到{side}方。", "{side} to shoot.", side = side)
        };
        text!("{board}{lines}\n{news}", "{board}{lines}\n{news}", lines = lines, news = news)
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        let row = |(depth, row): (usize, &Value)| {
            let [chains, foreseen, error] =
                ["chains", "foreseen", "medianError"].map(|key| row[key].as_i64().unwrap_or(0));
            let error =
                if error == i64::from(LOST) { text!("没有撞上", "never happens") } else { charts::degrees(error) };
            vec![Text::plain(depth + 1), Text::plain(chains), charts::percent(foreseen, chains), error]
        };
        let (matches, aim) = (&proxy["matches"], charts::degrees(self.settings.aim_error.into()));
        let noun = if *matches == 1 { "match" } else { "matches" };
        vec![Control::table(Table {
            caption: text!(
                "{matches} 局电脑对局，每杆瞄偏 {aim}",
                "Aiming {aim} off, over {matches} {noun} between bots",
                aim = aim
            ),
            header: vec![
                text!("碰撞", "Collision"),
                text!("杆数", "Shots"),
                text!("预见", "Foreseen"),
                text!("误差中位数", "Median error"),
            ],
            rows: proxy["collisions"].as_array().into_iter().flatten().enumerate().map(row).collect(),
        })]
    }
}
