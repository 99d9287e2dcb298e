//! The controls for a decision: steppers for an op with numbers, buttons for the others.

use super::super::ask::{Ask, Offer};
use super::super::op::Op;
use super::super::table::Table;
use crate::scene::{Action, Control, Host};

const NUMBER_COMMANDS: [&str; 3] = ["first", "second", "third"];

/// What the player has set so far. It may be out of range; the op made from it never is.
#[derive(Default)]
pub(super) struct Draft {
    subject: i32,
    numbers: [Option<i32>; 3],
}

fn with_numbers(ask: &Ask) -> impl Iterator<Item = &Offer> {
    ask.offers.0.iter().filter(|offer| !offer.verb.numbers.is_empty())
}

impl Draft {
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

pub(super) fn controls(table: &Table, ask: &Ask, draft: &Draft) -> Vec<Control> {
    let (mut fields, mut buttons) = (Vec::new(), Vec::new());
    if let Some((offer, op)) = draft.op(ask) {
        let subject = offer.verb.subject;
        let options: Vec<_> = with_numbers(ask)
            .map(|offer| (offer.subject.to_string(), table.subject_name(subject, offer.subject)))
            .collect();
        if options.len() > 1 {
            fields.push(Control::select(subject.noun(), options, op.subject, Action::command("subject", "")));
        }
        for (place, name) in offer.verb.numbers.iter().enumerate() {
            let ((low, high), action) = (offer.span(place, &op.numbers), Action::command(NUMBER_COMMANDS[place], ""));
            fields.push(
                Control::number(name.clone(), low.into()..=high.into(), op.numbers[place].into(), action)
                    .enabled(low < high),
            );
        }
        buttons.push(Control::button(table.describe(&op), Action::command("confirm", "")).primary(true));
    }
    for op in ask.offers.0.iter().filter(|offer| offer.verb.numbers.is_empty()).map(|offer| offer.nearest([0; 3])) {
        buttons.push(Control::button(table.describe(&op), Action::op(op)));
    }
    fields.push(Control::row(buttons));
    fields
}
