//! What is measured and asserted about a fight.

use super::tally::Tally;
use super::{Combat, State, policy};
use crate::{Invariant, Metric, MetricKind, Series, Text};

pub(super) const INVARIANTS: &[Invariant<Combat>] = &[
    Invariant { name: "damageConserved", holds: damage_conserved },
    // Energy is unsigned: an overdraft would wrap past the maximum.
    Invariant { name: "0<=energy<=energyMax", holds: |game, state| state.tally.energy <= game.settings.energy_max },
    Invariant { name: "cardsConserved", holds: cards_conserved },
];

pub(super) fn damage_conserved(game: &Combat, state: &State) -> bool {
    game.settings.enemy_hp.checked_sub(state.tally.enemy.hp) == Some(state.tally.dealt)
}

/// Every card of the deck is in exactly one of the four zones.
fn cards_conserved(game: &Combat, state: &State) -> bool {
    let mut copies = vec![0_u16; game.settings.deck.len()];
    for zone in [&state.hand, &state.pile, &state.discards, &state.exhausted] {
        zone.iter().for_each(|card| copies[usize::from(card.serial)] += 1);
    }
    copies.iter().all(|count| *count == 1)
}

pub(super) const KINDS: &[(&str, MetricKind)] = &[
    ("won", MetricKind::Rate),
    ("turn", MetricKind::Count),
    ("played", MetricKind::Count),
    ("choices", MetricKind::Count),
];

/// The value of each of [`METRICS`].
#[inline]
pub(super) fn read(tally: &Tally) -> [i64; 5] {
    [tally.won().into(), tally.player.hp, tally.turn, tally.dealt, tally.played].map(i64::from)
}

pub(super) const METRICS: &[Metric<Combat>] = &[
    Metric { name: "won", label: Text::new("获胜", "Won"), read: |_, state| read(&state.tally)[0] },
    Metric { name: "playerHp", label: Text::new("剩余生命", "HP left"), read: |_, state| read(&state.tally)[1] },
    Metric { name: "turn", label: Text::new("回合数", "Turns"), read: |_, state| read(&state.tally)[2] },
    Metric {
        name: "dealt", label: Text::new("造成的伤害", "Damage dealt"), read: |_, state| read(&state.tally)[3]
    },
    Metric { name: "played", label: Text::new("出牌数", "Cards played"), read: |_, state| read(&state.tally)[4] },
];

pub(super) const SERIES: &[Series<Combat>] = &[
    Series::<Combat>::new(
        "damage",
        Text::new("这一步造成的伤害", "Damage dealt by the step"),
        |_, before, after| (after.tally.dealt - before.tally.dealt).into(),
    ),
    Series::<Combat>::new("wound", Text::new("这一步失去的生命", "HP lost in the step"), |_, before, after| {
        before.tally.player.hp.saturating_sub(after.tally.player.hp).into()
    }),
    Series::<Combat>::new(
        "choices",
        Text::new("能打的牌有几种", "Kinds of card that could be played"),
        |game, before, _| policy::distinct_plays(&game.settings, before).count() as i64,
    ),
    Series::<Combat>::new("playerHp", Text::new("玩家的生命", "The player's HP"), |_, _, after| {
        after.tally.player.hp.into()
    }),
    Series::<Combat>::new("enemyHp", Text::new("敌人的生命", "The enemy's HP"), |_, _, after| {
        after.tally.enemy.hp.into()
    }),
    Series::<Combat>::new("energy", Text::new("剩余能量", "Energy left"), |_, _, after| after.tally.energy.into()),
];
