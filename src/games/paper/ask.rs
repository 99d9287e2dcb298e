//! A decision, and the ops that answer it. The legal list, refusals and the page's form all come
//! from this one description.

use super::op::{Op, Subject, Verb};
use super::table::{Table, letter};
use crate::{Rng, Text, text};
use arrayvec::ArrayVec;
use std::hash::{Hash, Hasher};

/// The least and the most, both included.
pub(super) type Span = (i32, i32);
pub(super) const ANY_TOTAL: Span = (0, i32::MAX / 2);

/// The ops that share a verb and a subject.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offer {
    pub verb: &'static Verb,
    pub subject: i32,
    spans: [Span; 3],
    total: Span,
}

impl Offer {
    /// The values of number `place` that, after the earlier `numbers`, can be completed legally.
    pub fn span(&self, place: usize, numbers: &[i32; 3]) -> Span {
        let [_, second, third] = self.spans;
        let (spent, later) = match place {
            0 => (0, (second.0 + third.0, second.1 + third.1)),
            1 => (numbers[0], third),
            _ => (numbers[0] + numbers[1], (0, 0)),
        };
        let (low, high) = self.spans[place];
        (low.max(self.total.0 - spent - later.1), high.min(self.total.1 - spent - later.0))
    }

    /// The legal op nearest to `numbers`, settling one number at a time.
    pub fn nearest(&self, mut numbers: [i32; 3]) -> Op {
        for place in 0..3 {
            let (low, high) = self.span(place, &numbers);
            numbers[place] = numbers[place].clamp(low, high);
        }
        Op { verb: self.verb, subject: self.subject, numbers }
    }

    /// A neutral place for a form to start: the total shared evenly, or else the least.
    pub fn even(&self) -> [i32; 3] {
        [if self.total == ANY_TOTAL { 0 } else { self.total.1 / self.verb.numbers.len().max(1) as i32 }; 3]
    }

    /// Visits each pair of first numbers, with the span that they leave for the third.
    fn each_run(&self, mut visit: impl FnMut(i32, i32, Span)) {
        let (low, high) = self.span(0, &[0; 3]);
        for first in low..high + 1 {
            let (low, high) = self.span(1, &[first, 0, 0]);
            for second in low..high + 1 {
                visit(first, second, self.span(2, &[first, second, 0]));
            }
        }
    }

    /// Like `attack 1–4, life 1–3, total 2–6`.
    fn limits(&self) -> Text {
        let limit = |name: &Text, (low, high): Span| {
            let values = if low == high { low.to_string() } else { format!("{low}–{high}") };
            text!("{name} {values}", "{name} {values}", name = name)
        };
        let mut limits: Vec<Text> =
            self.verb.numbers.iter().zip(self.spans).map(|(name, span)| limit(name, span)).collect();
        if self.total != ANY_TOTAL {
            limits.push(limit(&text!("合计", "total"), self.total));
        }
        Text::list(&limits)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Offers(pub ArrayVec<Offer, 10>);

impl Offers {
    /// Offers a verb that takes nothing.
    pub fn plain(verb: &'static Verb) -> Self {
        Self::default().and(verb, [0], &[], ANY_TOTAL)
    }

    /// Offers a verb on each of some subjects.
    pub fn subjects(verb: &'static Verb, subjects: impl IntoIterator<Item = i32>) -> Self {
        Self::default().and(verb, subjects, &[], ANY_TOTAL)
    }

    /// Offers a verb that takes numbers only.
    pub fn numbers(verb: &'static Verb, spans: &[Span], total: Span) -> Self {
        Self::default().and(verb, [0], spans, total)
    }

    /// Adds a verb that takes nothing, if it is `allowed`.
    pub fn or(self, verb: &'static Verb, allowed: bool) -> Self {
        self.and(verb, allowed.then_some(0), &[], ANY_TOTAL)
    }

    /// Adds a verb on each subject (0 for none), unless no numbers fit.
    pub fn and(
        mut self,
        verb: &'static Verb,
        subjects: impl IntoIterator<Item = i32>,
        spans: &[Span],
        total: Span,
    ) -> Self {
        for subject in subjects {
            self.push(verb, subject, spans, total);
        }
        self
    }

    fn push(&mut self, verb: &'static Verb, subject: i32, spans: &[Span], total: Span) {
        let offer = Offer { verb, subject, spans: [0, 1, 2].map(|place| *spans.get(place).unwrap_or(&(0, 0))), total };
        let (low, high) = offer.span(0, &[0; 3]);
        if low <= high && total.0 <= total.1 && spans.iter().all(|span| span.0 <= span.1) {
            self.0.push(offer);
        }
    }

    pub fn each(&self, mut visit: impl FnMut(Op)) {
        for offer @ &Offer { verb, subject, .. } in &self.0 {
            offer.each_run(|first, second, (low, high)| {
                (low..high + 1).for_each(|third| visit(Op { verb, subject, numbers: [first, second, third] }));
            });
        }
    }

    /// How many ops are on offer.
    pub fn count(&self) -> u32 {
        let mut count = 0;
        self.0.iter().for_each(|offer| offer.each_run(|_, _, (low, high)| count += high + 1 - low));
        count as u32
    }

    /// One of the ops, at random.
    pub fn any(&self, rng: &mut Rng) -> Option<Op> {
        let mut ops = Vec::new();
        self.each(|op| ops.push(op));
        rng.pick(&ops).copied()
    }

    /// The only op on offer, if there is no choice.
    pub fn forced(&self) -> Option<Op> {
        let [offer] = self.0[..] else { return None };
        let least = offer.nearest([0; 3]);
        (least == offer.nearest([i32::MAX; 3])).then_some(least)
    }

    pub fn find(&self, op: &Op) -> Option<&Offer> {
        self.0.iter().find(|offer| op.is(offer.verb) && op.subject == offer.subject)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Ask {
    pub seat: u8,
    /// One sentence, in which `@` stands for the unit.
    pub question: &'static Text,
    /// The id of the unit that the decision is about, or 0.
    pub unit: i32,
    pub sealed: bool,
    pub offers: Offers,
}

/// The rest follows from the state that asked.
impl Hash for Ask {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.seat.hash(hasher);
    }
}

impl Ask {
    pub fn sentence(&self, table: &Table) -> Text {
        let name = table.name(self.unit);
        Text::each(|lang| self.question.get(lang).replace('@', name.get(lang)))
    }

    /// Says which rule forbids `op`, if one does.
    pub fn check(&self, table: &Table, op: &Op) -> Result<(), Text> {
        let (verb, rule) = (&op.verb.label, &op.verb.rule);
        let allowed = match self.offers.find(op) {
            Some(offer) if offer.nearest(op.numbers) == *op => return Ok(()),
            // The rival reads the log too, and what is on offer would give away a hand or an earlier sealed choice.
            _ if op.verb.subject == Subject::Card || !table.sealed[usize::from(self.seat)].is_empty() => {
                return Err(text!("这一步不合规则。{rule}", "That cannot be played now. {rule}", rule = rule));
            }
            Some(offer) => offer.limits(),
            None => {
                let same = self.offers.0.iter().filter(|offer| op.is(offer.verb) && op.verb.subject != Subject::None);
                Text::list(&same.map(|offer| Text::plain(offer.subject)).collect::<Vec<_>>())
            }
        };
        Err(if allowed.is_empty() {
            let question = self.sentence(table);
            text!(
                "现在不能“{verb}”。{rule}眼下的决定：{question}",
                "\"{verb}\" cannot be played now. {rule} The decision is: {question}",
                verb = verb,
                rule = rule,
                question = question
            )
        } else {
            text!("{rule}现在可选：{allowed}。", "{rule} Allowed now: {allowed}.", rule = rule, allowed = allowed)
        })
    }
}

/// Takes `op` as the answer to the open decision. A public one is returned; a sealed one is put away.
pub(super) fn accept(table: &mut Table, op: &Op, note: &mut dyn FnMut(&dyn Fn() -> Text)) -> Result<Option<Op>, Text> {
    let ask = table.ask.as_ref().expect("a game that is not over has a decision");
    ask.check(table, op)?;
    let (seat, sealed) = (ask.seat, ask.sealed);
    table.tally.decisions += 1;
    table.tally.options += i64::from(ask.offers.count());
    table.ask = None;
    if !sealed {
        return Ok(Some(*op));
    }
    // One line for the first seat to seal; the reveal speaks for both.
    if !table.has_sealed() {
        let side = letter(seat);
        note(&|| text!("{side} 已暗选", "{side} has chosen in secret"));
    }
    table.sealed[usize::from(seat)].push(*op);
    Ok(None)
}
