//! The match-3 page: the board, its readouts and the player's input.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod input;
mod picture;

use super::record::Cue;
use super::{Match3, Op, State};
use crate::scene::{Action, Context, Control, Ease, Host, Input, Screen, View};
use crate::{Game, Text, text};
use input::Ui;
use serde_json::{Value, json};

impl Match3 {
    fn status(&self, state: &State, context: &Context<'_, Self>) -> Text {
        let least = self.settings.min_run;
        match (context.cue, context.ui.cursor) {
            (Some(Cue::Stuck), _) => text!("无步可走，重新发盘。", "No swap is legal. Dealing a new board."),
            (None, _) if self.is_over(state) => self.ending(state).sentence(),
            (_, Some(cell)) if context.ui.selected.is_some() => text!(
                "已选中{tile}，按方向键交换。",
                "Picked {tile}. Press an arrow to swap.",
                tile = self.cell_words(state, cell)
            ),
            (_, Some(cell)) => {
                text!("{tile}。按空格选中。", "On {tile}. Space picks it.", tile = self.cell_words(state, cell))
            }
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
            (text!("目标", "Target"), Text::plain(settings.target)),
            (text!("步数", "Moves"), Text::plain(format_args!("{} / {}", tally.moves_used, settings.move_count))),
            (text!("最长连锁", "Longest chain"), Text::plain(tally.max_chain)),
            (text!("消除总数", "Tiles cleared"), Text::plain(tally.total_cleared)),
            (text!("被拒的交换", "Refused swaps"), Text::plain(tally.invalid_swaps)),
            (text!("死局步数", "Deadlock moves"), Text::plain(tally.deadlock_moves)),
            (text!("保底次数", "Pity triggers"), Text::plain(tally.pity_triggers)),
            (text!("结果", "Outcome"), outcome),
        ])
    }
}

impl View for Match3 {
    type Ui = Ui;

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let mut screen = Screen::new(picture::draw(self, state, context), self.status(state, context));
        let outline = Control::toggle(
            text!("框出第一个合法交换", "Outline the first legal swap"),
            !context.ui.hides_outline,
            Action::command("outline", ""),
        );
        screen.aside = vec![self.readouts(state), outline];
        input::bind_keys(&mut screen, context.ui);
        (screen.millis, screen.ease) = match context.cue {
            Some(Cue::Clearing { .. }) => (240, Ease::Smooth),
            Some(Cue::Falling { .. }) => (340, Ease::Fall),
            Some(Cue::Dealt) => (600, Ease::Fall),
            Some(Cue::Stuck) => (800, Ease::Smooth),
            Some(Cue::Swapped(_) | Cue::Refused(_)) | None => (150, Ease::Smooth),
        };
        screen
    }

    fn react(&self, state: &State, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        if let Some(op) = ui.react(self, input).filter(|_| !self.is_over(state)) {
            host.play(op);
        }
    }

    fn remember(ui: &Ui) -> Value {
        json!({"hidesOutline": ui.hides_outline})
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        ui.hides_outline = memory["hidesOutline"] == true;
    }

    fn describe(&self, state: &State, op: &Op) -> Text {
        self.swap_words(state, op.0)
    }

    fn sketch(&self, state: &State) -> Text {
        let cols = usize::from(self.settings.cols);
        let mut board = String::from("     ");
        (0..cols).for_each(|col| board += &format!("{col:>3}"));
        for (cell, colour) in state.cells.iter().enumerate() {
            if cell % cols == 0 {
                board += &format!("\n{cell:>4}+");
            }
            board += &format!("  {}", char::from(b"o#*^%@+vO=X&$0xV"[usize::from(*colour)]));
        }
        let (score, target, left) = (state.tally.score, self.settings.target, self.moves_left(state));
        text!(
            "{board}\n分数 {score} / {target}，还剩 {left} 步",
            "{board}\nScore {score} of {target}; moves left: {left}"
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
