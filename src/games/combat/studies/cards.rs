//! What each card does for its deck: how it is used, and what one copy more or fewer changes.

use super::{MARGIN_NOTE, Margins, change, margin};
use crate::games::combat::Op;
use crate::games::combat::cards::{Kind, NUMBERS};
use crate::games::combat::rules::State;
use crate::games::combat::spec::{POLICIES, Policy, Settings};
use crate::lab::report::lines::effects;
use crate::lab::report::sheet::Labels;
use crate::lab::report::wording::source;
use crate::lab::stats::estimate::{Estimate, percent, rounded};
use crate::lab::sweep::plan::Seeds;
use crate::scene::chart::readable;
use crate::scene::{Control, Table};
use crate::{Bench, Fields, Findings, Procedure, Result, Spec, Study, Text, text};
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub(in crate::games::combat) const STUDY: Study = Study::new(
    "cards",
    Text::new("卡牌平衡", "Card balance"),
    Text::new(
        "每种牌多常打出、多常卡手，多一张或少一张有什么影响，哪些过强，哪些不值得带。",
        "How often each card is played or sits dead, what one copy more or fewer changes, and which cards are dominant or never worth a slot.",
    ),
    super::is_combat,
    prepare,
);

fn prepare(options: &mut Fields<'_>) -> Procedure {
    let (games, mut policies) = (super::read_games(options), POLICIES);
    // Only the search ever holds back a card that it can pay for, so it comes first, as the default.
    policies.rotate_right(1);
    let policy = options.options("policy", &policies, text!("由哪种策略来打", "The policy that plays"));
    Box::new(move |spec, bench| run(&super::under(spec, policy)?, bench, games, policy))
}

/// Of one kind of card: copies played, and copies in the hand when a turn was ended.
#[derive(Clone, Copy, Default)]
struct Usage {
    played: u64,
    dead: u64,
}

fn watched(settings: &Settings, policy: Policy, seed: u32) -> (i64, Vec<Usage>) {
    let mut usage = vec![Usage::default(); settings.kinds.len()];
    let end = settings.play_out(policy, seed, &mut State::empty(settings.opening(seed)), |state, op| match op {
        Op::Play(slot) if settings.can_play(state, slot as usize) => {
            usage[usize::from(state.hand[slot as usize].kind)].played += 1;
        }
        Op::Play(_) => {}
        Op::End => state.hand.iter().for_each(|card| usage[usize::from(card.kind)].dead += 1),
    });
    (margin(&end), usage)
}

struct Trial<'a> {
    kind: &'a Kind,
    plays: Estimate,
    dead_share: Option<f64>,
    /// By the number of copies: none, one fewer, the deck's own and one more, where the spec allows them.
    decks: BTreeMap<u16, Margins>,
    /// What its copies, or one if it has none, add over as many blanks in their places.
    over_blank: Option<Estimate>,
    is_dominant: bool,
}

impl Trial<'_> {
    fn with(&self, change: i16) -> Option<&Margins> {
        self.decks.get(&self.kind.count.checked_add_signed(change)?)
    }

    fn more_is_clearly_better(&self, other: Option<&Margins>) -> bool {
        self.with(1).zip(other).is_some_and(|(more, other)| more.beats(other))
    }

    /// Any small deck gains by being thinned, so the card must also do no better than a blank.
    fn is_useless(&self) -> bool {
        let does_nothing = self.over_blank.is_some_and(|lead| lead.mean <= 0.0 || !lead.is_clear());
        does_nothing && self.decks.get(&0).zip(self.with(1)).is_some_and(|(none, most)| none.beats(most))
    }

    fn json(&self, base: &Margins) -> Value {
        let effect = |deck: Option<&Margins>| {
            deck.map(|deck| json!({"margin": deck.lead_over(base).json(), "won": deck.wins_over(base).json()}))
        };
        json!({
            "id": self.kind.id,
            "count": self.kind.count,
            "played": self.plays.json(),
            "deadShare": self.dead_share.map(rounded),
            "more": effect(self.with(1)),
            "fewer": effect(self.with(-1)),
            "none": effect(self.decks.get(&0)),
            "overBlank": self.over_blank.map(Estimate::json),
            "dominant": self.is_dominant,
            "useless": self.is_useless(),
        })
    }

    fn row(&self, base: &Margins) -> Vec<Text> {
        let cell = |text: Option<Text>| text.unwrap_or_else(|| Text::plain("–"));
        let verdict = match self.is_dominant {
            true => Some(text!("过强", "dominant")),
            false => self.is_useless().then(|| text!("不值得带", "never worth a slot")),
        };
        vec![
            self.kind.name.clone(),
            Text::plain(self.kind.count),
            Text::plain(readable(self.plays.mean)),
            cell(self.dead_share.map(percent)),
            cell(self.with(1).map(|deck| change(deck.lead_over(base)))),
            cell(self.with(-1).map(|deck| change(deck.lead_over(base)))),
            cell(self.over_blank.map(change)),
            cell(verdict),
        ]
    }
}

/// Marks the fewest cards, a third at most, of which a copy more clearly helps, and clearly more than of any other.
fn mark_dominant(trials: &mut [Trial<'_>], base: &Margins) {
    let mut ranks: Vec<usize> = (0..trials.len()).filter(|place| trials[*place].with(1).is_some()).collect();
    ranks.sort_by_key(|place| Reverse(trials[*place].with(1).map(|deck| deck.0.iter().sum::<i64>())));
    let stand_apart = |size: &usize| {
        let (top, rest) = ranks.split_at(*size);
        let rivals = || rest.iter().map(|place| trials[*place].with(1)).chain([Some(base)]);
        top.iter().all(|place| rivals().all(|rival| trials[*place].more_is_clearly_better(rival)))
    };
    let size = (1..=ranks.len().div_ceil(3)).filter(|size| *size < ranks.len()).find(stand_apart).unwrap_or(0);
    ranks[..size].iter().for_each(|place| trials[*place].is_dominant = true);
}

/// A card that costs nothing and does nothing.
fn blank(copies: u16) -> Value {
    let mut card = json!({"count": copies, "exhaust": false});
    NUMBERS.iter().for_each(|number| card[number.key] = number.range[0].into());
    card
}

fn run(spec: &Spec, bench: &Bench<'_>, games: u32, policy: Policy) -> Result<Findings> {
    let (settings, seeds) = (super::settings(spec)?, Seeds::scattered(spec, games));
    let parts = settings.kinds.len() + 1;
    let own = super::play(&bench.nth_of(0, parts), seeds, |seed| watched(&settings, policy, seed))?;
    let margins = || Margins(own.iter().map(|game| game.0).collect());
    let (base, mut trials) = (margins(), Vec::new());
    for (place, kind) in settings.kinds.iter().enumerate() {
        let (mut decks, bench) = (BTreeMap::from([(kind.count, margins())]), bench.nth_of(place + 1, parts));
        let mut steps = (0..4).map(|step| bench.nth_of(step, 4));
        // None where the spec refuses the deck: it is empty, too large or short of its opening hand.
        let mut fights = |change: Value| -> Result<Option<Margins>> {
            let Ok(changed) = spec.with(&[(format!("cards.{place}"), change)]) else { return Ok(None) };
            let (changed, bench) = (super::settings(&changed)?, steps.next().unwrap_or(bench));
            Ok(Some(Margins(super::play(&bench, seeds, |seed| margin(&changed.fight(policy, seed)))?)))
        };
        for count in BTreeSet::from([0, kind.count.saturating_sub(1), kind.count + 1]) {
            if count != kind.count {
                decks.extend(fights(json!({"count": count}))?.map(|deck| (count, deck)));
            }
        }
        let copies = kind.count.max(1);
        let over_blank = decks.get(&copies).zip(fights(blank(copies))?).map(|(own, blank)| own.lead_over(&blank));
        let usage = || own.iter().map(|game| game.1[place]);
        let plays = Estimate::of(&usage().map(|usage| usage.played as f64).collect::<Vec<_>>(), false);
        let (dead, seen) =
            usage().fold((0, 0), |(dead, seen), usage| (dead + usage.dead, seen + usage.dead + usage.played));
        let dead_share = (seen > 0).then(|| dead as f64 / seen as f64);
        trials.push(Trial { kind, plays, dead_share, decks, over_blank, is_dominant: false });
    }
    mark_dominant(&mut trials, &base);
    let [dominant, useless]: [Vec<&Kind>; 2] = [|own: &Trial<'_>| own.is_dominant, |own: &Trial<'_>| own.is_useless()]
        .map(|holds| trials.iter().filter(|own| holds(own)).map(|own| own.kind).collect());
    let ids = |kinds: &[&Kind]| kinds.iter().map(|kind| kind.id.as_str()).collect::<Value>();
    let json = json!({
        "games": own.len(),
        "policy": super::entry(policy).0,
        "won": base.won().json(),
        "margin": base.mean().json(),
        "dominant": ids(&dominant),
        "useless": ids(&useless),
        "cards": trials.iter().map(|trial| trial.json(&base)).collect::<Value>(),
    });
    let mut controls = vec![
        Control::paragraph(verdict(&base, &dominant, &useless)),
        table(&trials, &base),
        chart(spec, &trials, &base, bench),
    ];
    let dead = text!(
        "“卡手”是这种牌在手里的那些回合中，回合结束时仍没打出的比例。“白板”是不花能量也没有效果的牌。",
        "A card is dead in the share of its turns in the hand that end with it unplayed. A blank is a card that costs nothing and does nothing."
    );
    controls.extend([MARGIN_NOTE, dead, source(spec, &[], seeds)].map(Control::note));
    Ok(Findings::new(json, controls))
}

fn verdict(base: &Margins, dominant: &[&Kind], useless: &[&Kind]) -> Text {
    let names = |kinds: &[&Kind]| match kinds {
        [] => text!("没有发现", "none found"),
        _ => Text::list(&kinds.iter().map(|kind| kind.name.clone()).collect::<Vec<_>>()),
    };
    text!(
        "这副牌的胜率是 {rate}；过强的牌：{dominant}；不值得带的牌：{useless}。",
        "The deck wins {rate} of fights; dominant: {dominant}; never worth a slot: {useless}.",
        rate = percent(base.won().mean),
        dominant = names(dominant),
        useless = names(useless)
    )
}

fn table(trials: &[Trial<'_>], base: &Margins) -> Control {
    Control::table(Table {
        caption: text!(
            "每种牌；增减的影响是战果的配对差与 95% 区间",
            "Each card; a change is the paired difference in margin, with its 95% interval"
        ),
        header: vec![
            text!("牌", "Card"),
            text!("张数", "Copies"),
            text!("每局打出", "Played a fight"),
            text!("卡手", "Dead"),
            text!("多一张", "One more"),
            text!("少一张", "One fewer"),
            text!("比白板强", "Over a blank"),
            text!("结论", "Verdict"),
        ],
        rows: trials.iter().map(|trial| trial.row(base)).collect(),
    })
}

fn chart(spec: &Spec, trials: &[Trial<'_>], base: &Margins, bench: &Bench<'_>) -> Control {
    let row = |trial: &Trial<'_>| Some((trial.kind.name.clone(), trial.with(1)?.lead_over(base)));
    let mut rows: Vec<_> = trials.iter().filter_map(row).collect();
    rows.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
    let labels = Labels {
        title: text!("{spec}：多带一张的影响", "{spec}: one copy more", spec = spec.title()),
        x: text!("战果的变化（生命）及 95% 区间", "Change in margin, in HP, with 95% interval"),
        y: text!("牌", "Card"),
    };
    Control::figure(effects(labels, &rows, bench.look))
}
