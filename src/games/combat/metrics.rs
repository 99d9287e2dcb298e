//! What is measured and asserted about a fight.

use super::{Combat, State};
use crate::{Invariant, Metric, MetricKind, Text};

pub(super) const INVARIANTS: &[Invariant<Combat>] = &[
    Invariant { name: "damageConserved", holds: damage_conserved },
    // Energy is unsigned: an overdraft would wrap past the maximum.
    Invariant { name: "0<=energy<=energyMax", holds: |game, state| state.tally.energy <= game.settings.energy_max },
    Invariant { name: "cardsConserved", holds: cards_conserved },
];

pub(super) fn damage_conserved(game: &Combat, state: &State) -> bool {
    game.settings.enemy_hp.checked_sub(state.tally.enemy_hp) == Some(state.tally.dealt)
}

/// Every card of the deck is in exactly one of the three zones.
fn cards_conserved(game: &Combat, state: &State) -> bool {
    let mut copies = vec![0_u16; game.settings.deck.len()];
    for zone in [&state.hand, &state.pile, &state.discards] {
        zone.iter().for_each(|card| copies[usize::from(card.serial)] += 1);
    }
    copies.iter().all(|count| *count == 1)
}

pub(super) const KINDS: &[(&str, MetricKind)] =
    &[("won", MetricKind::Rate), ("turn", MetricKind::Count), ("played", MetricKind::Count)];

pub(super) const METRICS: &[Metric<Combat>] = &[
    Metric { name: "won", label: Text::new("获胜", "Won"), read: |_, state| state.tally.won().into() },
    Metric {
        name: "playerHp", label: Text::new("剩余生命", "HP left"), read: |_, state| state.tally.player_hp.into()
    },
    Metric { name: "turn", label: Text::new("回合数", "Turns"), read: |_, state| state.tally.turn.into() },
    Metric {
        name: "dealt", label: Text::new("造成的伤害", "Damage dealt"), read: |_, state| state.tally.dealt.into()
    },
    Metric {
        name: "played", label: Text::new("出牌数", "Cards played"), read: |_, state| state.tally.played.into()
    },
];
