//! The match-3 page: a game with its readouts, the level map and the level painter.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod art;
mod chart;
mod effects;
mod frame;
mod header;
mod input;
mod map;
mod painter;
mod picture;
#[cfg(test)]
mod tests;

use super::campaign::{self, STAGES};
use super::cell::{Cell, Content, Power};
use super::record::Cue;
use super::{Match3, Op, State};
use crate::scene::{Action, Context, Control, Ease, Host, Input, Screen, View};
use crate::{Game, Result, Text, error, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Mode {
    #[default]
    Play,
    Map,
    Paint,
}

#[derive(Default)]
pub(crate) struct Ui {
    mode: Mode,
    hand: input::Hand,
    hides_outline: bool,
    progress: map::Progress,
    painter: painter::Painter,
}

/// A cell in the terminal: its colour's sign, a special's after it, and `_` for jelly.
fn cell_signs(cell: Cell) -> String {
    let signs = match cell.content {
        Content::Tile { power: Power::Rainbow, .. } => "?".to_owned(),
        Content::Tile { colour, power } => {
            format!("{}{}", char::from(b"o#*^%@+vO=X&$0xV"[usize::from(colour)]), ["", "-", "|", "!"][power as usize])
        }
        Content::Crate { layers } => layers.to_string(),
        Content::Hole => " ".to_owned(),
    };
    format!("{}{signs}", if cell.jelly { '_' } else { ' ' })
}

impl Match3 {
    fn status(&self, state: &State, context: &Context<'_, Self>, place: Option<usize>) -> Text {
        let least = self.settings.min_run;
        match (context.cue, context.ui.hand.cursor) {
            (Some(Cue::Stuck), _) => text!("{pity}。", "{pity}.", pity = self.pity_words()),
            (None, _) if self.is_over(state) => self.ending(state).sentence(),
            (_, Some(cell)) if context.ui.hand.selected.is_some() => text!(
                "已选中{tile}，按方向键交换。",
                "Picked {tile}. Press an arrow to swap.",
                tile = self.cell_words(state, cell)
            ),
            (_, Some(cell)) => {
                text!("{tile}。按空格选中。", "On {tile}. Space picks it.", tile = self.cell_words(state, cell))
            }
            _ if place.is_some() => place.map(|place| STAGES[place].tip.clone()).unwrap_or_default(),
            _ if self.settings.level.goals != Default::default() && !self.won(state) => self.still_needed(state),
            _ => text!(
                "交换相邻的两枚，让 {least} 枚同色连成一线。",
                "Swap two neighbours to line up {least} of a kind."
            ),
        }
    }

    fn readouts(&self, state: &State) -> Control {
        let (tally, settings) = (&state.tally, &self.settings);
        let outcome = match (self.won(state), self.is_over(state)) {
            (true, _) => text!("获胜", "Won"),
            (false, true) => text!("未达标", "Lost"),
            (false, false) => text!("进行中", "Playing"),
        };
        Control::readouts(vec![
            (text!("分数", "Score"), Text::plain(tally.score)),
            (
                text!("目标", "Target"),
                if settings.target > 0 { Text::plain(settings.target) } else { Text::plain("–") },
            ),
            (text!("步数", "Moves"), Text::plain(format_args!("{} / {}", tally.moves_used, settings.move_count))),
            (text!("最长连锁", "Longest chain"), Text::plain(tally.max_chain)),
            (text!("消除总数", "Tiles cleared"), Text::plain(tally.total_cleared)),
            (text!("被拒的交换", "Refused swaps"), Text::plain(tally.invalid_swaps)),
            (text!("死局步数", "Deadlock moves"), Text::plain(tally.deadlock_moves)),
            (text!("保底次数", "Pity triggers"), Text::plain(tally.pity_triggers)),
            (text!("结果", "Outcome"), outcome),
        ])
    }

    fn game_screen(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let (ui, place) = (context.ui, campaign::place_of(&self.settings));
        let mut screen = Screen::new(picture::draw(self, state, context), self.status(state, context, place));
        let outline = text!("框出第一个合法交换", "Outline the first legal swap");
        screen.aside =
            vec![self.readouts(state), Control::toggle(outline, !ui.hides_outline, Action::command("outline", ""))];
        let paint = Control::button(text!("编辑关卡", "Paint a level"), Action::command("mode", "paint"));
        let mut buttons = vec![
            Control::button(text!("关卡地图", "Levels"), Action::command("mode", "map")),
            paint.enabled(self.settings.fits_a_level()),
        ];
        if let Some(place) = place.filter(|place| place + 1 < STAGES.len()) {
            let next = Control::button(text!("下一关", "Next level"), Action::command("level", place + 1));
            buttons.push(next.primary(self.won(state)).enabled(self.won(state) || ui.progress.stars(place) > 0));
        }
        screen.controls = vec![Control::row(buttons)];
        input::bind_keys(&mut screen, ui.hand.selected.is_some());
        (screen.millis, screen.ease) = match context.cue {
            Some(Cue::Clearing(burst)) => (if burst.blasts.is_empty() { 240 } else { 480 }, Ease::Smooth),
            Some(Cue::Falling(_)) => (340, Ease::Fall),
            Some(Cue::Dealt) => (600, Ease::Fall),
            Some(Cue::Stuck) => (800, Ease::Smooth),
            Some(Cue::Swapped(_) | Cue::Refused(_)) | None => (150, Ease::Smooth),
        };
        screen
    }

    fn follow_change(&self, state: &State, ui: &mut Ui, by_player: bool, host: &mut Host<'_>) {
        if let Some(place) = campaign::place_of(&self.settings).filter(|_| by_player && self.won(state)) {
            ui.progress.record_win(place, self.moves_left(state), host);
        }
        if ui.mode == Mode::Paint && host.playthrough().ops().is_empty() {
            ui.painter.follow_spec();
            ui.painter.assess(host);
        } else {
            ui.mode = Mode::Play;
        }
    }

    /// A board that is too large for a level cannot be painted.
    fn mode(&self, ui: &Ui) -> Mode {
        if ui.mode == Mode::Paint && !self.settings.fits_a_level() { Mode::Play } else { ui.mode }
    }
}

impl View for Match3 {
    type Ui = Ui;

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        match self.mode(context.ui) {
            Mode::Play => self.game_screen(state, context),
            Mode::Map => map::screen(&context.ui.progress),
            Mode::Paint => context.ui.painter.screen(self),
        }
    }

    fn react(&self, state: &State, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        match input {
            Input::Opened { .. } | Input::Stored(_) => ui.progress.load(host),
            Input::Changed { by_player } => self.follow_change(state, ui, by_player, host),
            Input::Command("mode", mode) => ui.mode = Mode::deserialize(json!(mode)).unwrap_or_default(),
            Input::Command("level", place) => map::open_level(place.parse().unwrap_or(0), host),
            Input::Command("outline", shown) => ui.hides_outline = shown == "false",
            _ => {}
        }
        match (self.mode(ui), input) {
            (Mode::Paint, Input::Opened { .. } | Input::Command("mode", _)) => ui.painter.assess(host),
            (Mode::Paint, Input::Command(..) | Input::Pointer(_) | Input::JobDone(..)) => {
                ui.painter.react(self, input, host)
            }
            _ => ui.hand.react(self, input).filter(|_| !self.is_over(state)).into_iter().for_each(|op| host.play(op)),
        }
    }

    fn job(&self, _state: &State, name: &str, _request: &Value) -> Result<Value> {
        match name {
            painter::JOB => painter::win_rate(&self.settings),
            _ => Err(error!("没有名为 {name} 的任务", "there is no job called {name}")),
        }
    }

    fn remember(ui: &Ui) -> Value {
        json!({"hidesOutline": ui.hides_outline, "mode": ui.mode, "painter": ui.painter.remember()})
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        ui.hides_outline = memory["hidesOutline"] == true;
        ui.mode = Mode::deserialize(&memory["mode"]).unwrap_or_default();
        ui.painter.recall(&memory["painter"]);
    }

    fn describe(&self, state: &State, op: &Op) -> Text {
        self.swap_words(state, op.0)
    }

    fn sketch(&self, state: &State) -> Text {
        let (cols, width) = (usize::from(self.settings.cols), if self.settings.is_level() { 4 } else { 3 });
        let mut board = (0..cols).fold("     ".to_owned(), |line, col| format!("{line}{col:>width$}"));
        for (row, cells) in state.cells.chunks(cols).enumerate() {
            let signs: String = cells.iter().map(|cell| format!("{:width$}", cell_signs(Cell::from(*cell)))).collect();
            board += format!("\n{:>4}+{signs:>indent$}", row * cols, indent = signs.len() + width - 2).trim_end();
        }
        let (score, target, left) = (state.tally.score, self.settings.target, self.moves_left(state));
        if !self.settings.is_level() {
            return text!(
                "{board}\n分数 {score} / {target}，还剩 {left} 步",
                "{board}\nScore {score} of {target}; moves left: {left}"
            );
        }
        text!(
            "{board}\n- | 火箭，! 炸弹，? 彩虹，1–3 木箱，_ 果冻；o 红，# 蓝，* 黄，^ 绿，% 紫，@ 橙，+ 青，v 粉\n分数 {score}，还剩 {left} 步。{needed}",
            "{board}\n- | rocket, ! bomb, ? rainbow, 1–3 crate, _ jelly; o red, # blue, * yellow, ^ green, % purple, @ orange, + teal, v pink\nScore {score}; moves left: {left}. {needed}",
            needed = if self.won(state) { Text::default() } else { self.still_needed(state) }
        )
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        let label = text!("死局率（7 色）：保底关 → 开", "Deadlock rate at 7 colours, pity off → on");
        let [off, on] = ["off", "on"].map(|pity| proxy[pity].as_u64().unwrap_or(0));
        let percent = |permille: u64| permille as f64 / 10.0;
        // The book prints permille, so both are shown.
        let rates = format!("{}% → {}% ({off}‰ → {on}‰)", percent(off), percent(on));
        vec![Control::readouts(vec![(label, Text::plain(rates))])]
    }
}
