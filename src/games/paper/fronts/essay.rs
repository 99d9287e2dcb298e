//! The figures that test the essay's claims about the fronts.

use super::super::Paper;
use super::super::studies::Essay;
use super::super::studies::exact::Fact;
use super::super::studies::habits::Reading::Share;
use super::super::studies::habits::{COMPLETE_ORDERS, Habit, ORDERS};
use super::Fronts;
use crate::{Game, Log, Text};
use serde_json::Value;

impl Essay for Fronts {
    const FACTS: &'static [Fact<Self>] =
        &[("openingOrders", Text::new("开局的完整命令数", "Complete orders in the opening"), opening_orders)];
    const HABITS: &'static [Habit] = &[
        ORDERS,
        COMPLETE_ORDERS,
        ("heroDamage", Text::new("英雄的伤害占比", "The heroes' share of damage"), Share("heroDamage", "damage")),
        (
            "neutralDamage",
            Text::new("野怪的伤害占比", "The neutrals' share of damage"),
            Share("neutralDamage", "damage"),
        ),
        ("contested", Text::new("双方都在场的交锋", "Clashes with both players"), Share("contested", "clashes")),
    ];
}

/// The product of the choices that A seals in round 1. None of them depends on an earlier one.
fn opening_orders(game: &Paper<Fronts>) -> Value {
    let (mut state, mut orders) = (game.start(1, &mut Log::silent()), 1);
    while let Some(ask) = state.table.ask.as_ref().filter(|ask| ask.seat == 0 || state.table.units.is_empty()) {
        orders *= if state.table.units.is_empty() { 1 } else { ask.offers.count() };
        let op = ask.offers.0[0].nearest([0; 3]);
        game.apply(&mut state, &op, &mut Log::silent()).expect("the op was offered");
    }
    orders.into()
}
