//! The Grainfall page: a level in play, and the game around it.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod attempt;
mod awards;
mod chamber;
mod codex;
mod commands;
mod flow;
mod memory;
mod menus;
mod play;
mod progress;
mod selftest;
mod storage;
mod workshop;

pub(crate) use selftest::selftest;

use super::cell::Move;
use super::search::Answer;
use super::state::{Cue, State};
use super::{Grainfall, endless};
use crate::scene::{Align, Context, Control, Ease, Host, Input, Node, Screen, Tools, View};
use crate::{Result, Text, error, text};
use attempt::{Attempt, Mode};
use progress::{Count, Progress};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Page {
    #[default]
    Play,
    Map,
    Awards,
    Codex,
    Workshop,
    Waiting,
}

/// A reload brings back every field that is not skipped.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Ui {
    page: Page,
    /// The page was opened on one level: it has no menus and leaves storage alone.
    alone: bool,
    attempt: Attempt,
    /// Levels left part-way, at most one for each mode.
    put_aside: Vec<Attempt>,
    hint: Option<Move>,
    codex: codex::Codex,
    workshop: workshop::Workshop,
    shows_console: bool,
    /// The progress that the console's `RESET` erased, in its stored form.
    erased: Option<String>,
    #[serde(skip)]
    progress: Progress,
    #[serde(skip)]
    before_move: Progress,
    /// Storage lacks some of `progress`.
    #[serde(skip)]
    unsaved: bool,
    #[serde(skip)]
    has_damaged: bool,
    /// The fields above were recalled, and the next input is to set the page going again.
    #[serde(skip)]
    recalled: bool,
    /// The move just taken back, which the chamber turns back through.
    #[serde(skip)]
    undone: Option<Move>,
    /// A bit for each achievement that the last move earned.
    #[serde(skip)]
    new_awards: u32,
    #[serde(skip)]
    console_reply: Option<Text>,
    #[serde(skip)]
    today: u32,
}

fn label(x: f32, y: f32, size: f32, words: Text) -> Node {
    Node::label(x, y, size, words).align(Align::Left)
}

impl Ui {
    /// Milliseconds for one pass.
    fn beat(&self) -> u32 {
        [85, 220, 35][self.progress.get(Count::Speed) as usize % 3]
    }

    fn hear(&mut self, state: &State, job: &str, result: Result<&Value, &Text>, host: &mut Host<'_>) {
        match (job, result) {
            ("judge", _) => self.hear_verdict(result, host),
            ("selftest", Ok(_)) => self.console_reply = Some(text!("自检通过", "Self-test passed")),
            ("generate", Ok(reply)) if self.page == Page::Waiting => self.receive(reply, host),
            ("demo", Ok(reply)) if reply.as_str().and_then(Move::parse).is_some() => {
                self.attempt.demo = true;
                host.play(reply.as_str().unwrap_or(""));
                host.after(600 + 10 * self.beat(), "demo", "");
            }
            ("hint", Ok(reply)) => self.hear_hint(state, reply, host),
            ("demo", Ok(reply)) if !self.attempt.demo => self.hear_hint(state, reply, host),
            (_, Err(cause)) => {
                host.notice(cause.clone());
                self.page = if self.page == Page::Waiting { Page::Play } else { self.page };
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
        Page::Waiting => menus::waiting(width),
    };
    menus::surround(&mut screen, ui, context.cue.is_some());
    let single = ui.page == Page::Play && ui.attempt.mode == Mode::Single;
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
        let recalled = std::mem::take(&mut ui.recalled);
        match input {
            Input::Opened { .. } if recalled => ui.resume(&self.level, state, host),
            Input::Changed { .. } if recalled && ui.attempt.moves == flow::moves_played(host) => {
                ui.resume(&self.level, state, host);
            }
            Input::Opened { fresh } => ui.open(&self.level, fresh, host),
            Input::Changed { by_player } => ui.follow(&self.level, state, by_player, host),
            Input::Command(name, value) => ui.command(state, name, value, host),
            Input::Pointer(pointer) if pointer.name == "swipe" => play::swipe(&pointer, host),
            Input::Pointer(pointer) => ui.workshop.paint(&pointer, host),
            Input::JobDone(job, result) => ui.hear(state, job, result, host),
            Input::Stored(key) if !ui.alone => ui.follow_storage(key, state, host),
            Input::Stored(_) | Input::Hint(_) => {}
        }
        ui.has_damaged = !ui.alone && Ui::kept_aside(host).is_some();
    }

    fn remember(ui: &Ui) -> Value {
        ui.remember()
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        ui.recall(memory);
    }

    fn job(&self, state: &State, name: &str, request: &Value) -> Result<Value> {
        match name {
            "hint" | "demo" => Ok(match self.solve(state) {
                Answer::Solved(moves) => moves.first().map(|turn| turn.op()).into(),
                Answer::Unsolvable => "unsolvable".into(),
                Answer::Undecided => Value::Null,
            }),
            "generate" => {
                let puzzle = match Mode::deserialize(request) {
                    Ok(Mode::Daily(day)) => endless::daily(day),
                    Ok(Mode::Tower { seed, floor }) => endless::tower(seed, floor),
                    _ => Err(error!("生成不了 {request}", "{request} cannot be generated")),
                }?;
                Ok(json!({"mode": request, "puzzle": puzzle.line()}))
            }
            "judge" => Ok(json!(workshop::judge(request.as_str().unwrap_or(""), self.state_limit)?)),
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
