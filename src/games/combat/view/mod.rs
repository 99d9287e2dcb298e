//! The combat page: the fight, and the book's two experiments beside it.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod art;
mod findings;
mod table;

use super::rules::{Tally, effect};
use super::{Combat, Cue, Op, State};
use crate::scene::{Action, Context, Control, Host, Input, Screen, View};
use crate::{Text, text};
use serde_json::{Value, json};

#[derive(Default)]
pub(crate) struct Ui {
    /// The row of experiment A that is laid out as a hand.
    order: usize,
}

/// Everything on the board but the cards' effects, in words.
fn summary(game: &Combat, state: &State) -> Text {
    let Tally { turn, energy, block, player_hp, enemy_hp, .. } = state.tally;
    let (attack, pile, discards) = (game.settings.enemy_attack, state.pile.len(), state.discards.len());
    text!(
        "第 {turn} 回合。敌人：生命 {enemy_hp}，将攻击 {attack}。\n你：生命 {player_hp}，格挡 {block}，能量 {energy}。抽牌堆 {pile}，弃牌堆 {discards}。\n手牌：{hand}",
        "Turn {turn}. Enemy: {enemy_hp} HP, will attack for {attack}.\nYou: {player_hp} HP, {block} block, {energy} energy. Draw {pile}, discard {discards}.\nHand: {hand}",
        hand = game.settings.names(&state.hand)
    )
}

impl Combat {
    fn status(&self, state: &State, can_play: bool) -> Text {
        let Tally { turn, energy, block, player_hp, enemy_hp, over, .. } = state.tally;
        let threat = self.settings.enemy_attack.saturating_sub(block);
        match (enemy_hp, player_hp) {
            (0, _) => text!(
                "第 {turn} 回合获胜，还剩 {player_hp} 点生命。",
                "You win on turn {turn} with {player_hp} HP left."
            ),
            (_, 0) => text!("你倒下了，敌人还剩 {enemy_hp} 点生命。", "You fall. The enemy has {enemy_hp} HP left."),
            _ if over => {
                text!("回合用完，敌人还剩 {enemy_hp} 点生命。", "Out of turns. The enemy has {enemy_hp} HP left.")
            }
            _ if can_play => text!(
                "还有 {energy} 点能量。现在结束回合会受到 {threat} 点伤害。",
                "{energy} energy to spend. End now and you take {threat}."
            ),
            _ => text!(
                "没有能打的牌了。结束回合会受到 {threat} 点伤害。",
                "Nothing left to play. End the turn and take {threat}."
            ),
        }
    }
}

impl View for Combat {
    type Ui = Ui;

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let settings = &self.settings;
        let can_play = (0..state.hand.len()).any(|slot| settings.can_play(state, slot));
        let mut screen = Screen::new(table::draw(self, state, context), self.status(state, can_play));
        let end = Control::button(self.describe(state, &Op::End), Action::op(Op::End));
        let urged = !can_play || context.hint == Some(Op::End);
        screen.controls = vec![Control::row(vec![end.primary(urged).enabled(!state.tally.over)])];
        screen.aside = vec![Control::log(5)];
        screen.aside.extend(findings::order_controls(settings, context.ui.order));
        let rows = self.turn_orders.get_or_init(|| super::experiments::turn_orders(settings, self.seed));
        screen.aside.push(findings::turn_order_table(settings, rows));
        for (key, slot) in ["1", "2", "3", "4", "5", "6", "7", "8", "9"].into_iter().zip(0..state.hand.len() as u32) {
            screen.on_key(key, Action::op(Op::Play(slot)));
        }
        screen.on_key("e", Action::op(Op::End));
        screen.millis = match context.cue {
            Some(Cue::Raised | Cue::Lunge) | None => 190,
            Some(Cue::Drawn(_) | Cue::Landed { .. }) => 320,
            Some(Cue::Struck { .. } | Cue::Reshuffled) => 420,
        };
        screen
    }

    fn react(&self, _state: &State, ui: &mut Ui, input: Input<'_>, _host: &mut Host<'_>) {
        let order = match input {
            Input::Command("order", row) => row.parse().ok(),
            Input::Pointer(pointer) => findings::reordered(&self.settings, ui.order, &pointer),
            _ => None,
        };
        ui.order = order.unwrap_or(ui.order);
    }

    fn remember(ui: &Ui) -> Value {
        json!({"order": ui.order})
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        ui.order = memory["order"].as_u64().unwrap_or(0) as usize;
    }

    fn describe(&self, state: &State, op: &Op) -> Text {
        let Op::Play(slot) = *op else { return Text::new("结束回合", "End turn") };
        let Some(kind) = state.hand.get(slot as usize).map(|card| self.settings.kind(*card)) else {
            return self.refusal(state, slot);
        };
        let cost = kind.cost;
        text!(
            "{card}（{cost} 点能量）：{effect}",
            "{card} ({cost} energy): {effect}",
            card = kind.name(),
            effect = effect(kind.damage, kind.block)
        )
    }

    fn sketch(&self, state: &State) -> Text {
        Text::each(|lang| {
            let mut lines = summary(self, state).get(lang).to_owned();
            for op in (0..state.hand.len() as u32).map(Op::Play) {
                lines += &format!("\n  {op}  {}", self.describe(state, &op).get(lang));
            }
            lines
        })
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        vec![Control::readouts(vec![
            (Text::new("各种顺序的伤害", "Damage by order"), Text::plain(&proxy["distinctDealt"])),
            (Text::new("最好与最差之差", "Best less worst"), Text::plain(&proxy["orderSpread"])),
        ])]
    }
}
