//! What a card, an intent or a fighter amounts to, as a list that the log puts in words and the board in marks.

use super::cards::{Effect, Intent};
use super::tally::Fighter;
use crate::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Damage,
    Block,
    Vulnerable,
    Weak,
    Poison,
    Strength,
    Heal,
    Energy,
    Draw,
    Exhaust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub mark: Mark,
    pub amount: u64,
    pub times: u32,
}

fn list(damage: Option<Token>, others: &[(Mark, u32)]) -> Vec<Token> {
    let others = others.iter().filter(|(_, amount)| *amount > 0);
    damage.into_iter().chain(others.map(|&(mark, amount)| Token { mark, amount: amount.into(), times: 1 })).collect()
}

/// `hit` is what each of the card's hits does.
pub(super) fn of_card(card: &Effect, hit: u64) -> Vec<Token> {
    let others = [
        (Mark::Block, card.block),
        (Mark::Vulnerable, card.vulnerable),
        (Mark::Weak, card.weak),
        (Mark::Poison, card.poison),
        (Mark::Strength, card.strength),
        (Mark::Heal, card.heal),
        (Mark::Energy, card.energy),
        (Mark::Draw, card.draw),
        (Mark::Exhaust, card.exhaust.into()),
    ];
    list((card.damage > 0).then_some(Token { mark: Mark::Damage, amount: hit, times: card.hits }), &others)
}

pub(super) fn of_intent(intent: &Intent, hit: u64) -> Vec<Token> {
    let Intent { attack, hits, block, strength, vulnerable, weak } = *intent;
    let others = [(Mark::Block, block), (Mark::Strength, strength), (Mark::Vulnerable, vulnerable), (Mark::Weak, weak)];
    list((attack > 0).then_some(Token { mark: Mark::Damage, amount: hit, times: hits }), &others)
}

/// A fighter's statuses.
pub(super) fn of_fighter(fighter: &Fighter) -> Vec<Token> {
    let Fighter { strength, vulnerable, weak, poison, .. } = *fighter;
    list(
        None,
        &[(Mark::Strength, strength), (Mark::Vulnerable, vulnerable), (Mark::Weak, weak), (Mark::Poison, poison)],
    )
}

/// `6`, or `4×3` for three hits.
pub(super) fn hits(amount: u64, times: u32) -> String {
    if times == 1 { amount.to_string() } else { format!("{amount}×{times}") }
}

impl Token {
    fn words(&self) -> Text {
        let amount = hits(self.amount, self.times);
        match self.mark {
            Mark::Damage => text!("{amount} 点伤害", "{amount} damage"),
            Mark::Block => text!("{amount} 点格挡", "{amount} block"),
            Mark::Vulnerable => text!("易伤 {amount}", "{amount} vulnerable"),
            Mark::Weak => text!("虚弱 {amount}", "{amount} weak"),
            Mark::Poison => text!("中毒 {amount}", "{amount} poison"),
            Mark::Strength => text!("力量 {amount}", "{amount} strength"),
            Mark::Heal => text!("回复 {amount} 点生命", "heal {amount}"),
            Mark::Energy => text!("获得 {amount} 点能量", "gain {amount} energy"),
            Mark::Draw => text!("抽 {amount} 张牌", "draw {amount}"),
            Mark::Exhaust => text!("消耗", "exhaust"),
        }
    }
}

pub(super) fn words(tokens: &[Token]) -> Text {
    Text::list(&tokens.iter().map(Token::words).collect::<Vec<_>>())
}

/// What a card does, even if that is nothing.
pub(super) fn card_words(card: &Effect, hit: u64) -> Text {
    let list = of_card(card, hit);
    if list.is_empty() { text!("没有效果", "no effect") } else { words(&list) }
}
