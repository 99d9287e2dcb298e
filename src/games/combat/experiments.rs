//! The book's two experiments, both played through the real rules.

use super::Op;
use super::cards::{Card, Intent};
use super::policy::{SLOT_TRIES, fixed_slot};
use super::rules::State;
use super::spec::Settings;
use super::tally::Tally;
use crate::{Log, seed_after};
use serde_json::{Value, json};

/// One order of experiment A's hand, and where it leaves the first turn.
pub(super) struct Order {
    pub cards: Vec<Card>,
    /// For each card, whether it was played.
    pub played: Vec<bool>,
    pub tally: Tally,
}

/// One row of experiment B. Each pair is the player first, then the enemy first.
pub(super) struct TurnOrder {
    pub attack: u32,
    pub slot: u32,
    pub win_permille: [u64; 2],
    pub mean_hp: [u64; 2],
}

/// Experiment A: every distinct order of one hand.
pub(super) fn orders(settings: &Settings) -> Vec<Order> {
    let mut found = Vec::new();
    arrange(settings, &mut settings.probe.clone(), 0, &mut found);
    found
}

fn arrange(settings: &Settings, cards: &mut [Card], fixed: usize, found: &mut Vec<Order>) {
    if fixed == cards.len() {
        found.push(play_in_order(settings, cards));
    }
    for next in fixed..cards.len() {
        if cards[fixed..next].iter().all(|earlier| earlier.kind != cards[next].kind) {
            cards[fixed..=next].rotate_right(1);
            arrange(settings, cards, fixed + 1, found);
            cards[fixed..=next].rotate_left(1);
        }
    }
}

fn play_in_order(settings: &Settings, cards: &[Card]) -> Order {
    let mut state = State { hand: cards.to_vec(), ..State::empty(Tally::opening(settings)) };
    // Skipped cards stay in front, so the next card's slot is the number skipped.
    let play = |tried: u32| {
        let slot = tried - state.tally.played;
        !state.tally.over && settings.step(&mut state, Op::Play(slot), &mut Log::silent())
    };
    let played = (0..cards.len() as u32).map(play).collect();
    Order { cards: cards.to_vec(), played, tally: state.tally }
}

/// Experiment B: the same script with and without one `e` in front, against an enemy that only attacks.
pub(super) fn turn_orders(settings: &Settings, first_seed: u32) -> Vec<TurnOrder> {
    let (grid, mut rows) = (&settings.turn_order, Vec::new());
    let (mut state, log) = (State::empty(Tally::default()), &mut Log::silent());
    for &attack in &grid.attacks {
        let mut settings = settings.clone();
        (settings.enemy.pattern, settings.timing.enemy_first) = (vec![Intent::plain(attack)], false);
        for &slot in &grid.slots {
            let (mut wins, mut hp) = ([0; 2], [0; 2]);
            for offset in 0..grid.seeds {
                for waits in 0..2 {
                    settings.deal(&mut state, seed_after(first_seed, offset.into()), log);
                    let script = (0..grid.turns * (SLOT_TRIES + 1)).map(|step| fixed_slot(slot, step));
                    for op in std::iter::repeat_n(Op::End, waits).chain(script) {
                        if !state.tally.over {
                            settings.step(&mut state, op, log);
                        }
                    }
                    wins[waits] += 1000 * u64::from(state.tally.won());
                    hp[waits] += u64::from(state.tally.player.hp);
                }
            }
            let mean = |sum| sum / u64::from(grid.seeds);
            rows.push(TurnOrder { attack, slot, win_permille: wins.map(mean), mean_hp: hp.map(mean) });
        }
    }
    rows
}

/// The book's report.
pub(super) fn report(settings: &Settings, seed: u32) -> Value {
    let (mut probe, mut distinct) = (Vec::new(), Vec::new());
    for Order { cards, tally, .. } in orders(settings) {
        distinct.push(tally.dealt);
        probe.push(json!({
            "order": settings.ids(&cards),
            "dealt": tally.dealt,
            "block": tally.player.block,
            "energy": tally.energy,
            "played": tally.played,
        }));
    }
    distinct.sort_unstable();
    distinct.dedup();
    let row = |TurnOrder { attack, slot, win_permille, mean_hp }| {
        json!({
            "enemyAttack": attack,
            "strategy": format!("slot{slot}"),
            "winFirst": win_permille[0],
            "winEnemy": win_permille[1],
            "hpFirst": mean_hp[0],
            "hpEnemy": mean_hp[1],
        })
    };
    json!({
        "seeds": settings.turn_order.seeds,
        "energyMax": settings.energy_max,
        "orderProbe": probe,
        "distinctDealt": distinct,
        "orderSpread": distinct[distinct.len() - 1] - distinct[0],
        "turnOrder": turn_orders(settings, seed).into_iter().map(row).collect::<Value>(),
    })
}
