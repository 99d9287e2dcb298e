//! The detective's page: the sheet, the clues and the accusation.

use super::{Case, Detective, ITEMS, Op, State, candidates, column, sheet};
use crate::games::text::widgets::command;
use crate::scene::{Action, Context, Control, Host, Input, Screen, View};
use crate::{Game, Text, text};
use serde::Deserialize;
use serde_json::{Value, json};

const PICKS: [&str; 3] = ["suspect", "weapon", "room"];

/// The item picked in each of the accusation's lists.
type Picks = [Option<u8>; 3];

/// The case to accuse: what the player picked, or else the first item left in each column.
fn accused(state: &State, picks: &Picks) -> Case {
    [0, 1, 2].map(|index| {
        let first_left = column(index).find(|item| !state.is_struck(*item));
        picks[usize::from(index)].or(first_left).unwrap_or(column(index).start)
    })
}

impl Detective {
    fn status(&self, state: &State) -> Text {
        match candidates(state.struck) {
            _ if self.is_over(state) => self.verdict(state),
            0 => text!(
                "有一栏全划掉了。总得有一个是真的。",
                "A whole column is struck off, and one of them must be true."
            ),
            1 => text!("只剩一种可能。可以指控了。", "One case is left. Time to accuse."),
            left => text!(
                "还剩 {left} 种可能。划掉线索排除的项目。",
                "{left} cases are left. Strike off what the clues rule out."
            ),
        }
    }

    fn accusation_lists(&self, case: Case) -> Vec<Control> {
        let list = |(index, item): (u8, u8)| {
            let options =
                column(index).map(|item| ((*self.item(item).id).to_owned(), self.item(item).name.clone())).collect();
            let (label, action) =
                (sheet::COLUMNS[usize::from(index)].clone(), Action::command(PICKS[usize::from(index)], ""));
            Control::select(label, options, &*self.item(item).id, action)
        };
        (0..).zip(case).map(list).collect()
    }

    /// The first clue that the sheet does not yet reflect.
    fn open_clue(&self, state: &State) -> Option<Text> {
        let (number, item) = (1..).zip(&state.clues).find(|(_, item)| !state.is_struck(**item))?;
        let count = state.clues.len();
        Some(text!("线索 {number} / {count}：{clue}", "Clue {number} of {count}: {clue}", clue = self.item(*item).clue))
    }
}

impl View for Detective {
    type Ui = Picks;

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let mut screen = Screen::new(sheet::draw(self, state, context), self.status(state));
        let clue = |item: &u8| {
            let tick = if state.is_struck(*item) { " ✓" } else { "" };
            text!("{clue}{tick}", "{clue}{tick}", clue = self.item(*item).clue)
        };
        screen.millis = 280;
        screen.aside =
            vec![Control::paragraph(self.opening.clone()), Control::list(state.clues.iter().map(clue).collect())];
        let case = accused(state, context.ui);
        let accuse = command(self.describe(state, &self.accuse(case)), "accuse").primary(candidates(state.struck) == 1);
        if self.is_over(state) {
            screen.controls.push(Control::row(vec![command(text!("下一桩案子", "Next case"), "next").primary(true)]));
        } else if context.narrow {
            // A phone has room beside the sheet for one clue, and the button follows the sheet without the lists.
            screen.controls.push(Control::row(vec![accuse]));
            screen.controls.extend(self.open_clue(state).map(Control::paragraph));
            screen.aside.extend(self.accusation_lists(case));
        } else {
            screen.controls = self.accusation_lists(case);
            screen.controls.push(Control::row(vec![accuse]));
        }
        if context.narrow { &mut screen.aside } else { &mut screen.controls }.push(Control::log(4));
        screen
    }

    fn remember(picks: &Picks) -> Value {
        json!(picks)
    }

    fn recall(picks: &mut Picks, memory: &Value) {
        let recalled = Picks::deserialize(memory).unwrap_or_default();
        *picks = [0, 1, 2].map(|index| recalled[usize::from(index)].filter(|item| column(index).contains(item)));
    }

    fn react(&self, state: &State, picks: &mut Picks, input: Input<'_>, host: &mut Host<'_>) {
        match input {
            Input::Command("accuse", _) => host.play(self.accuse(accused(state, picks))),
            Input::Command("next", _) => {
                let seed = host.fresh_seed();
                host.load(vec![("seed".into(), seed.into())], Vec::new());
            }
            Input::Command(_, id) => {
                if let Ok(item) = self.find(id, ITEMS) {
                    picks[usize::from(item.number / 4)] = Some(item.number);
                }
            }
            Input::Hint(op) => {
                if let Ok(Op::Accuse(items)) = self.parse(op) {
                    *picks = items.map(|item| Some(item.number));
                }
            }
            Input::Changed { .. } => {
                let is_new_case = host.playthrough().ops().is_empty();
                *picks = picks.map(|pick| pick.filter(|item| !is_new_case && !state.is_struck(*item)));
            }
            _ => {}
        }
    }

    fn describe(&self, _state: &State, op: &Op) -> Text {
        match op {
            Op::Strike(item) => text!("划掉{name}", "Strike off: {name}", name = self.item(item.number).name),
            Op::Restore(item) => text!("恢复{name}", "Bring back: {name}", name = self.item(item.number).name),
            Op::Accuse(items) => {
                text!("指控：{case}", "Accuse {case}", case = self.case_words(items.each_ref().map(|item| item.number)))
            }
        }
    }

    fn sketch(&self, state: &State) -> Text {
        Text::each(|lang| {
            let mut lines = String::new();
            for item in ITEMS {
                let (mark, end) =
                    (if state.is_struck(item) { 'x' } else { ' ' }, if item % 4 == 3 { "\n" } else { "  " });
                lines += &format!("[{mark}] {} ({}){end}", self.item(item).name.get(lang), self.item(item).id);
            }
            lines + sheet::falling(state, 14).get(lang)
        })
    }
}
