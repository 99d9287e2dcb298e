//! The controls for a decision: steppers for an op with numbers, buttons for the others.

use super::super::ask::{Ask, Offer};
use super::super::op::Op;
use super::super::table::Table;
use super::Showing;
use crate::scene::{Action, Control, Host, Screen};
use serde::{Deserialize, Serialize};

const NUMBER_COMMANDS: [&str; 3] = ["first", "second", "third"];

/// What the player has set so far. It may be out of range; the op made from it never is.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Draft {
    subject: i32,
    numbers: [Option<i32>; 3],
}

fn with_numbers(ask: &Ask) -> impl Iterator<Item = &Offer> {
    ask.offers.0.iter().filter(|offer| !offer.verb.numbers.is_empty())
}

impl Draft {
    /// The form set to a hint.
    pub fn of(op: Op) -> Self {
        Self {
            subject: op.subject,
            numbers: std::array::from_fn(|place| op.verb.numbers.get(place).map(|_| op.numbers[place])),
        }
    }

    /// The op that the form shows, with its offer.
    pub fn op<'a>(&self, ask: &'a Ask) -> Option<(&'a Offer, Op)> {
        let offer = with_numbers(ask).find(|offer| offer.subject == self.subject).or(with_numbers(ask).next())?;
        Some((offer, offer.nearest([0, 1, 2].map(|place| self.numbers[place].unwrap_or(offer.even()[place])))))
    }

    pub fn react(&mut self, table: &Table, command: &str, value: &str, host: &mut Host<'_>) {
        let number = value.parse().ok();
        if let Some(place) = NUMBER_COMMANDS.iter().position(|name| *name == command) {
            self.numbers[place] = number;
        } else if command == "subject" {
            self.subject = number.unwrap_or(0);
        } else if let Some((_, op)) = table.ask.as_ref().and_then(|ask| self.op(ask)).filter(|_| command == "confirm") {
            host.play(op);
        }
    }
}

pub(super) fn show(showing: &Showing<'_>, ask: &Ask, screen: &mut Screen) {
    let (table, mut buttons) = (showing.table, Vec::new());
    let hinted_button = showing.hint.filter(|op| op.verb.numbers.is_empty());
    if let Some((offer, op)) = showing.ui.draft.op(ask) {
        let subject = offer.verb.subject;
        let options: Vec<_> = with_numbers(ask)
            .map(|offer| (offer.subject.to_string(), table.subject_name(subject, offer.subject)))
            .collect();
        if options.len() > 1 {
            // A phone has room for three rows above the buttons, and a tap on the board picks the subject too.
            let is_crowded = showing.narrow && offer.verb.numbers.len() == NUMBER_COMMANDS.len();
            let list = Control::select(subject.noun(), options, op.subject, Action::command("subject", ""));
            if is_crowded { &mut screen.aside } else { &mut screen.controls }.push(list);
        }
        for (place, name) in offer.verb.numbers.iter().enumerate() {
            let ((low, high), action) = (offer.span(place, &op.numbers), Action::command(NUMBER_COMMANDS[place], ""));
            screen.controls.push(
                Control::number(name.clone(), low.into()..=high.into(), op.numbers[place].into(), action)
                    .enabled(low < high),
            );
        }
        // The numbers are just above, and repeating several would push a phone's buttons onto a second row.
        let label =
            if showing.narrow && offer.verb.numbers.len() > 1 { table.action(&op) } else { table.describe(&op) };
        buttons.push(Control::button(label, Action::command("confirm", "")).primary(hinted_button.is_none()));
    }
    for op in ask.offers.0.iter().filter(|offer| offer.verb.numbers.is_empty()).map(|offer| offer.nearest([0; 3])) {
        buttons.push(Control::button(table.describe(&op), Action::op(op)).primary(hinted_button == Some(op)));
    }
    screen.controls.push(Control::row(buttons));
}
