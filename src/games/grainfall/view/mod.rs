//! The Grainfall page: a level in play, and the game around it.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod awards;
mod chamber;
mod codex;
mod commands;
mod flow;
mod menus;
mod play;
mod progress;
mod selftest;
mod storage;
mod workshop;

pub(crate) use selftest::selftest;

use super::board::Level;
use super::campaign::Slot;
use super::cell::Move;
use super::search::Answer;
use super::state::{Cue, State};
use super::{Grainfall, endless};
use crate::scene::{Action, Align, Context, Control, Ease, Host, Input, Node, Screen, Tools, View};
use crate::{Result, Text, error, text};
use progress::{Count, Progress};
use serde_json::Value;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Play,
    Map,
    Awards,
    Codex,
    Workshop,
    Waiting,
}

/// Where the level in play came from.
#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    /// A link, an embed, a script or the Spec panel.
    #[default]
    Single,
    Campaign(Slot),
    Daily(u32),
    Tower(u32),
    /// The workshop's draft.
    Trial,
    /// A share code, as it came.
    Shared,
}

impl Mode {
    fn charges_for_hints(self) -> bool {
        matches!(self, Self::Campaign(_) | Self::Daily(_))
    }
}

#[derive(Default)]
pub(crate) struct Ui {
    page: Page,
    mode: Mode,
    /// The page was opened on one level: it has no menus and leaves storage alone.
    alone: bool,
    /// The level that `mode` speaks of, the length of its shortest solution and the moves made.
    level: Option<Level>,
    par: Option<usize>,
    moves: Vec<Move>,
    hint: Option<Move>,
    /// The move just taken back, which the chamber turns back through.
    undone: Option<Move>,
    /// The player has used undo or a hint on this level.
    aided: bool,
    /// The solver has moved, so a win earns nothing.
    demo: bool,
    tower_seed: u32,
    today: u32,
    progress: Progress,
    before_move: Progress,
    /// A bit for each achievement that the last move earned.
    new_awards: u32,
    /// Storage lacks some of `progress`.
    unsaved: bool,
    has_damaged: bool,
    codex: codex::Codex,
    workshop: workshop::Workshop,
    opened_code: Option<Level>,
    /// The console's last reply, while it is open.
    console: Option<Text>,
    /// Part of each replaceable button's action, so that the page takes it for a new one.
    presses: u32,
}

fn label(x: f32, y: f32, size: f32, words: Text) -> Node {
    Node::label(x, y, size, words).align(Align::Left)
}

impl Ui {
    /// A button that is replaced once pressed. That hands the focus to the board, so that Space
    /// flips the chamber and does not press the button again.
    fn button(&self, words: Text, name: &'static str) -> Control {
        Control::button(words, Action::command(name, self.presses))
    }

    /// Milliseconds for one pass.
    fn beat(&self) -> u32 {
        [85, 220, 35][self.progress.get(Count::Speed) as usize % 3]
    }

    fn open(&mut self, game: &Grainfall, fresh: bool, host: &mut Host<'_>) {
        (self.alone, self.level) = (!fresh, Some(game.level.clone()));
        self.moves = flow::moves_played(host);
        if fresh {
            self.workshop.restore(host);
            self.reload(host);
            match self.progress.current() {
                // It is the default spec, and so already on the board.
                first @ Slot(0) => (self.mode, self.par) = (Mode::Campaign(first), Some(first.puzzle().solution.len())),
                slot => self.begin_level(slot, host),
            }
        }
    }

    fn hear(&mut self, job: &str, result: Result<&Value, &Text>, host: &mut Host<'_>) {
        match (job, result) {
            ("judge", _) => self.hear_verdict(result, host),
            ("selftest", Ok(_)) => self.console = Some(text!("自检通过", "Self-test passed")),
            ("daily" | "tower", Ok(reply)) if self.page == Page::Waiting => self.receive(job, reply, host),
            ("demo", Ok(reply)) if reply.as_str().and_then(Move::parse).is_some() => {
                self.demo = true;
                host.play(reply.as_str().unwrap_or(""));
                host.after(600 + 10 * self.beat(), "demo", "");
            }
            ("hint", Ok(reply)) => self.hear_hint(reply, host),
            ("demo", Ok(reply)) if !self.demo => self.hear_hint(reply, host),
            (_, Err(cause)) => {
                host.notice(cause.clone());
                self.page = if self.page == Page::Waiting { Page::Map } else { self.page };
            }
            _ => {}
        }
    }
}

fn draw(state: &State, context: &Context<'_, Grainfall>) -> Screen {
    let (ui, narrow) = (context.ui, context.narrow);
    let width = if narrow { 340.0 } else { 560.0 };
    let mut screen = match ui.page {
        Page::Play => play::draw(state, context),
        Page::Map => menus::map(ui, narrow),
        Page::Awards => menus::achievements(ui, narrow),
        Page::Codex => codex::draw(ui, width),
        Page::Workshop => workshop::draw(ui, narrow),
        Page::Waiting => menus::waiting(ui, width),
    };
    menus::surround(&mut screen, ui, context.cue.is_some());
    let single = ui.page == Page::Play && ui.mode == Mode::Single;
    screen.tools = Tools { undo: single, moves: single, ..Tools::NONE };
    let cue = if ui.page == Page::Codex { ui.codex.cue() } else { context.cue };
    screen.millis = chamber::millis(cue, ui.beat());
    screen.ease = if let Some(Cue::Pass(_)) = cue { Ease::Linear } else { Ease::Smooth };
    screen
}

impl View for Grainfall {
    type Ui = Ui;

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        draw(state, context)
    }

    fn react(&self, state: &State, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        let (seconds, zone) = host.clock();
        (ui.today, ui.undone) = (((seconds + i64::from(zone)) / 86_400).max(0) as u32, None);
        match input {
            Input::Opened { fresh } => ui.open(self, fresh, host),
            Input::Changed { by_player } => ui.follow(&self.level, state, by_player, host),
            Input::Command(name, value) => {
                if let Err(cause) = ui.command(self, state, name, value, host) {
                    host.notice(cause.text().clone());
                }
            }
            Input::Pointer(pointer) if pointer.name == "swipe" => play::swipe(&pointer, host),
            Input::Pointer(pointer) => ui.workshop.paint(&pointer, host),
            Input::JobDone(job, result) => ui.hear(job, result, host),
            Input::Stored(storage::KEY) if !ui.alone => _ = ui.reload(host),
            Input::Stored(_) => {}
        }
        ui.has_damaged = !ui.alone && Ui::kept_aside(host).is_some();
    }

    fn job(&self, state: &State, name: &str, request: &Value) -> Result<Value> {
        let number = |place: usize| request[place].as_u64().unwrap_or(0) as u32;
        match name {
            "hint" | "demo" => Ok(match self.solve(state) {
                Answer::Solved(moves) => moves.first().map(|turn| turn.op()).into(),
                Answer::Unsolvable => "unsolvable".into(),
                Answer::Undecided => Value::Null,
            }),
            "daily" | "tower" => {
                let puzzle =
                    if name == "daily" { endless::daily(number(0)) } else { endless::tower(number(1), number(0)) }?;
                Ok(Value::Array(vec![number(0).into(), puzzle.line().into()]))
            }
            "judge" => workshop::judge(request.as_str().unwrap_or(""), self.state_limit),
            "selftest" => {
                let mut checks = selftest().into_iter();
                checks
                    .try_for_each(|(name, outcome)| outcome.map_err(|cause| cause.within(&name)))
                    .map(|()| Value::Null)
            }
            _ => Err(error!("没有名为 {name} 的任务", "there is no job called {name}")),
        }
    }

    fn describe(&self, _state: &State, turn: &Move) -> Text {
        turn.name()
    }

    fn sketch(&self, state: &State) -> Text {
        let (rows, grains, left) = (state.board.rows().join("\n"), state.grains_left(), state.moves_left());
        text!("{rows}\n还有 {grains} 粒砂，还剩 {left} 步", "{rows}\nGrains left: {grains}; moves left: {left}")
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        let shown = |value: Option<String>| Text::plain(value.as_deref().unwrap_or("–"));
        let number = |key: &str| proxy[key].as_u64();
        vec![Control::readouts(vec![
            (text!("最短解", "Shortest solution"), shown(number("par").map(|par| par.to_string()))),
            (
                text!("乱走的胜率", "Random play wins"),
                shown(number("randomWinPpm").map(|ppm| super::verdict::percent(ppm as u32))),
            ),
            (text!("关键步", "Tight steps"), shown(number("tightSteps").map(|steps| steps.to_string()))),
        ])]
    }
}
