//! The fight in words: the status line, the board for a screen reader, and what a card is about to do.

use crate::games::combat::spec::Settings;
use crate::games::combat::tally::{Fighter, Tally};
use crate::games::combat::{Combat, State, policy, tokens};
use crate::{Text, text};

/// `, 2 weak` and so on, or nothing.
fn statuses(fighter: &Fighter) -> Text {
    let words = tokens::words(&tokens::of_fighter(fighter));
    if words.is_empty() { words } else { text!("，{words}", ", {words}", words = words) }
}

fn intent(settings: &Settings, tally: &Tally) -> Text {
    let words = tokens::words(&tokens::of_intent(settings.intent(tally), settings.intended_hit(tally)));
    match tally.rest {
        _ if words.is_empty() => text!("按兵不动", "to wait"),
        0 => words,
        rest => text!("先歇 {rest} 回合，然后{words}", "to rest {rest}, then {words}", words = words),
    }
}

/// Everything on the board but the cards' effects.
pub(super) fn summary(settings: &Settings, state: &State) -> Text {
    let Tally { turn, energy, player, enemy, .. } = state.tally;
    let (Fighter { hp, block, .. }, Fighter { hp: enemy_hp, block: enemy_block, .. }) = (player, enemy);
    let (pile, discards) = (state.pile.len(), state.discards.len());
    text!(
        "第 {turn} 回合。{name}：生命 {enemy_hp}，格挡 {enemy_block}{theirs}。意图：{intent}。\n你：生命 {hp}，格挡 {block}，能量 {energy}{yours}。抽牌堆 {pile}，弃牌堆 {discards}。\n手牌：{hand}",
        "Turn {turn}. {name}: {enemy_hp} HP, {enemy_block} block{theirs}. Intent: {intent}.\nYou: {hp} HP, {block} block, {energy} energy{yours}. Draw {pile}, discard {discards}.\nHand: {hand}",
        name = Some(&settings.enemy.name).filter(|name| !name.is_empty()).unwrap_or(&text!("敌人", "Enemy")),
        theirs = statuses(&enemy),
        intent = intent(settings, &state.tally),
        yours = statuses(&player),
        hand = settings.names(&state.hand)
    )
}

fn if_ended(settings: &Settings, tally: &Tally) -> Text {
    match settings.threat(tally) {
        _ if tally.won() => text!("敌人就此倒下。", "The enemy falls."),
        _ if tally.enemy.poison >= tally.enemy.hp => {
            text!("结束回合，敌人就会被毒倒。", "End the turn and poison wins.")
        }
        threat if threat >= tally.player.hp.into() => {
            text!("结束回合会受到 {threat} 点伤害而倒下。", "End the turn and you take {threat} and fall.")
        }
        threat => text!("结束回合会受到 {threat} 点伤害。", "End the turn and you take {threat}."),
    }
}

pub(super) fn status(settings: &Settings, state: &State) -> Text {
    let Tally { turn, energy, player, enemy, over, .. } = state.tally;
    let ending = if_ended(settings, &state.tally);
    match (enemy.hp, player.hp) {
        (0, hp) => text!("第 {turn} 回合获胜，还剩 {hp} 点生命。", "You win on turn {turn} with {hp} HP left."),
        (hp, 0) => text!("你倒下了，敌人还剩 {hp} 点生命。", "You fall. The enemy has {hp} HP left."),
        (hp, _) if over => text!("回合用完，敌人还剩 {hp} 点生命。", "Out of turns. The enemy has {hp} HP left."),
        _ if policy::distinct_plays(settings, state).next().is_some() => {
            text!("还有 {energy} 点能量。{ending}", "{energy} energy to spend. {ending}", ending = ending)
        }
        _ => text!("没有能打的牌了。{ending}", "Nothing left to play. {ending}", ending = ending),
    }
}

/// What the card in a slot does as things stand.
pub(super) fn effect(settings: &Settings, state: &State, slot: usize) -> Text {
    let (card, tally) = (settings.effect(state.hand[slot]), &state.tally);
    tokens::card_words(card, settings.hit(card.damage, &tally.player, &tally.enemy))
}

/// The numbers after a card, by the rules themselves. It draws nothing, so it shows nothing hidden.
pub(super) struct Preview {
    pub after: Tally,
    pub lines: [Text; 3],
}

impl Preview {
    pub fn of(game: &Combat, state: &State, slot: usize) -> Self {
        let (settings, mut after) = (&game.settings, state.tally);
        let (kind, effect) = (settings.kind(state.hand[slot]), effect(settings, state, slot));
        if !settings.can_play(state, slot) {
            return Self { after, lines: [kind.name.clone(), effect, game.refusal(state, slot as u32)] };
        }
        after.pay(&kind.effect);
        settings.resolve(&mut after, &kind.effect);
        let (from, to) = (state.tally.energy, after.energy);
        let title = text!("{card}：能量 {from} → {to}", "{card}: energy {from} → {to}", card = kind.name);
        Self { after, lines: [title, effect, if_ended(settings, &after)] }
    }
}
