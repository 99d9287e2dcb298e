//! The fight: dealing, playing a card, ending a turn.

use super::spec::{Card, Settings};
use super::{Combat, Op};
use crate::kernel::rng::Minstd;
use crate::{Log, Text, text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Tally {
    pub turn: u32,
    pub energy: u32,
    pub block: u32,
    pub player_hp: u32,
    pub enemy_hp: u32,
    pub dealt: u32,
    pub played: u32,
    pub over: bool,
}

impl Tally {
    pub fn opening(settings: &Settings) -> Self {
        let Settings { energy_max, player_hp, enemy_hp, .. } = *settings;
        Self { turn: 1, energy: energy_max, player_hp, enemy_hp, ..Self::default() }
    }

    pub fn won(&self) -> bool {
        self.enemy_hp == 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(super) tally: Tally,
    pub(super) hand: Vec<Card>,
    /// Drawn from the end.
    pub(super) pile: Vec<Card>,
    /// In the order played.
    pub(super) discards: Vec<Card>,
    pub(super) generator: Minstd,
}

impl State {
    /// No cards anywhere; it allocates nothing.
    pub(super) fn empty(tally: Tally) -> Self {
        Self { tally, hand: Vec::new(), pile: Vec::new(), discards: Vec::new(), generator: Minstd::new(1) }
    }

    /// `clone`, into buffers that are already there.
    pub(super) fn copy(&mut self, other: &Self) {
        (self.tally, self.generator) = (other.tally, other.generator);
        self.hand.clone_from(&other.hand);
        self.pile.clone_from(&other.pile);
        self.discards.clone_from(&other.discards);
    }

    pub(super) fn card_count(&self) -> usize {
        self.hand.len() + self.pile.len() + self.discards.len()
    }

    fn shuffle_pile(&mut self) {
        for last in (1..self.pile.len()).rev() {
            self.pile.swap(last, (self.generator.draw() % (last as u32 + 1)) as usize);
        }
    }
}

/// The moments of a step that the page animates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// The newest discard is held up, paid for.
    Raised,
    Landed {
        damage: u32,
        block: u32,
    },
    Lunge,
    Struck {
        absorbed: u32,
        lost: u32,
    },
    Reshuffled,
    /// The cards from this slot on are new.
    Drawn(u8),
}

impl Settings {
    /// Starts a fight in `state`, whatever it held.
    pub fn deal(&self, state: &mut State, seed: u32, log: &mut Log<Combat>) {
        (state.tally, state.generator) = (Tally::opening(self), Minstd::new(seed));
        state.hand.clear();
        state.discards.clear();
        state.pile.clone_from(&self.deck);
        state.shuffle_pile();
        self.top_up(state, log);
    }

    pub fn can_play(&self, state: &State, slot: usize) -> bool {
        state.hand.get(slot).is_some_and(|card| self.kind(*card).cost <= state.tally.energy)
    }

    /// Plays an op. False, with nothing changed, if the rules refuse it.
    pub fn step(&self, state: &mut State, op: Op, log: &mut Log<Combat>) -> bool {
        match op {
            Op::Play(slot) if self.can_play(state, slot as usize) => self.play(state, slot as usize, log),
            Op::Play(_) => return false,
            Op::End => self.end_turn(state, log),
        }
        true
    }

    fn play(&self, state: &mut State, slot: usize, log: &mut Log<Combat>) {
        let card = state.hand.remove(slot);
        let kind = self.kind(card);
        state.discards.push(card);
        state.tally.energy -= kind.cost;
        log.frame(state, || Cue::Raised);
        let tally = &mut state.tally;
        let (damage, block) = (kind.damage.min(tally.enemy_hp), kind.block);
        tally.block += block;
        tally.enemy_hp -= damage;
        tally.dealt += damage;
        tally.played += 1;
        tally.over = tally.won();
        log.event("play", || {
            text!("{card}：{effect}", "{card}: {effect}", card = kind.name(), effect = effect(damage, block))
        });
        if tally.won() {
            log.event("win", || Text::new("敌人倒下了", "The enemy falls"));
        }
        log.frame(state, || Cue::Landed { damage, block });
    }

    fn end_turn(&self, state: &mut State, log: &mut Log<Combat>) {
        log.frame(state, || Cue::Lunge);
        let (tally, attack) = (&mut state.tally, self.enemy_attack);
        let absorbed = attack.min(tally.block);
        let lost = (attack - absorbed).min(tally.player_hp);
        tally.player_hp -= lost;
        tally.block = 0;
        tally.over = tally.player_hp == 0 || tally.turn == self.max_turns;
        if absorbed > 0 {
            log.event("absorb", || text!("格挡吸收了 {absorbed} 点", "Block absorbs {absorbed}"));
        }
        log.event("attack", || {
            text!("敌人攻击 {attack} 点，你失去 {lost} 点生命", "The enemy attacks for {attack}; you lose {lost} HP")
        });
        log.frame(state, || Cue::Struck { absorbed, lost });
        if state.tally.player_hp == 0 {
            log.event("loss", || Text::new("你倒下了", "You fall"));
        } else if state.tally.over {
            log.event("timeout", || Text::new("回合用完了", "Out of turns"));
        } else {
            state.tally.turn += 1;
            state.tally.energy = self.energy_max;
            self.top_up(state, log);
        }
    }

    fn top_up(&self, state: &mut State, log: &mut Log<Combat>) {
        let (kept, turn) = (state.hand.len(), state.tally.turn);
        let mut shown = kept;
        while state.hand.len() < self.hand_size.into() {
            if state.pile.is_empty() && !state.discards.is_empty() {
                log.frame(state, || Cue::Drawn(shown as u8));
                shown = state.hand.len();
                std::mem::swap(&mut state.pile, &mut state.discards);
                state.shuffle_pile();
                log.event("reshuffle", || Text::new("弃牌洗成新的抽牌堆", "The discards are shuffled into a new pile"));
                log.frame(state, || Cue::Reshuffled);
            }
            let Some(card) = state.pile.pop() else { break };
            state.hand.push(card);
        }
        if state.hand.len() > kept {
            let drawn = &state.hand[kept..];
            log.event("draw", || {
                text!("第 {turn} 回合，抽到{cards}", "Turn {turn}: you draw {cards}", cards = self.names(drawn))
            });
            log.frame(state, || Cue::Drawn(shown as u8));
        }
    }
}

/// What a card does, in words.
pub(super) fn effect(damage: u32, block: u32) -> Text {
    match (damage, block) {
        (_, 0) => text!("{damage} 点伤害", "{damage} damage"),
        (0, _) => text!("{block} 点格挡", "{block} block"),
        _ => text!("{damage} 点伤害，{block} 点格挡", "{damage} damage, {block} block"),
    }
}
