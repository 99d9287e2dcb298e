//! The detective's page: the sheet, the clues and the accusation.

use super::{Case, Detective, ITEMS, Op, State, candidates, column, sheet};
use crate::games::text::widgets::command;
use crate::scene::{Action, Context, Control, Host, Input, Screen, View};
use crate::{Game, Text, text};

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

    fn accusation_form(&self, state: &State, picks: &Picks) -> Vec<Control> {
        let mut form = Vec::new();
        for (index, item) in (0..).zip(accused(state, picks)) {
            let options =
                column(index).map(|item| ((*self.item(item).id).to_owned(), self.item(item).name.clone())).collect();
            let (label, action) =
                (sheet::COLUMNS[usize::from(index)].clone(), Action::command(PICKS[usize::from(index)], ""));
            form.push(Control::select(label, options, &*self.item(item).id, action));
        }
        let accuse = command(text!("指控", "Accuse"), "accuse").primary(candidates(state.struck) == 1);
        form.push(Control::row(vec![accuse]));
        form
    }
}

impl View for Detective {
    type Ui = Picks;

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let mut screen = Screen::new(sheet::draw(self, state, context), self.status(state));
        let form = if self.is_over(state) {
            vec![Control::row(vec![command(text!("下一桩案子", "Next case"), "next").primary(true)])]
        } else {
            self.accusation_form(state, context.ui)
        };
        let clue = |item: &u8| {
            let tick = if state.is_struck(*item) { " ✓" } else { "" };
            text!("{clue}{tick}", "{clue}{tick}", clue = self.item(*item).clue)
        };
        let notes =
            vec![Control::paragraph(self.opening.clone()), Control::list(state.clues.iter().map(clue).collect())];
        screen.millis = 280;
        // The clues belong next to the sheet: beside it on a desk, right under it on a phone.
        if context.narrow {
            screen.controls = notes;
        } else {
            screen.aside = notes;
        }
        screen.controls.extend(form);
        screen.controls.push(Control::log(4));
        screen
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
                text!("指控{case}", "Accuse {case}", case = self.case_words(items.each_ref().map(|item| item.number)))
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
