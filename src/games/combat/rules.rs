//! The fight: dealing, playing a card, ending a turn. The arithmetic of each step is in `tally`.

use super::cards::{Card, Effect, Intent};
use super::spec::Settings;
use super::tally::{Blow, Tally};
use super::{Combat, Op, tokens};
use crate::kernel::rng::Minstd;
use crate::{Log, Text, text};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(super) tally: Tally,
    pub(super) hand: Vec<Card>,
    /// Drawn from the end.
    pub(super) pile: Vec<Card>,
    /// In the order played.
    pub(super) discards: Vec<Card>,
    pub(super) exhausted: Vec<Card>,
    /// The card that is being played; only animation frames have one.
    pub(super) in_play: Option<Card>,
    pub(super) generator: Minstd,
}

impl State {
    /// No cards anywhere; it allocates nothing.
    pub(super) fn empty(tally: Tally) -> Self {
        let [hand, pile, discards, exhausted] = Default::default();
        Self { tally, hand, pile, discards, exhausted, in_play: None, generator: Minstd::new(1) }
    }

    /// `clone`, into buffers that are already there.
    pub(super) fn copy(&mut self, other: &Self) {
        (self.tally, self.generator) = (other.tally, other.generator);
        self.hand.clone_from(&other.hand);
        self.pile.clone_from(&other.pile);
        self.discards.clone_from(&other.discards);
        self.exhausted.clone_from(&other.exhausted);
    }

    pub(super) fn card_count(&self) -> usize {
        self.hand.len() + self.pile.len() + self.discards.len() + self.exhausted.len()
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
    /// The card in play is held up, paid for.
    Raised,
    Landed {
        blow: Blow,
        block: u32,
        healed: u32,
    },
    Poisoned(u32),
    Lunge,
    Struck(Blow),
    Reshuffled,
    /// The cards from this slot on are new.
    Drawn(u8),
}

impl Settings {
    /// Starts a fight in `state`, whatever it held.
    pub fn deal(&self, state: &mut State, seed: u32, log: &mut Log<Combat>) {
        (state.tally, state.generator) = (self.opening(seed), Minstd::new(seed));
        state.discards.clear();
        state.exhausted.clear();
        state.hand.clone_from(&self.opening_hand);
        state.pile.clone_from(&self.opening_pile);
        state.shuffle_pile();
        self.top_up(state, 0, log);
        if self.timing.enemy_first {
            self.end_turn(state, log);
        }
    }

    pub fn can_play(&self, state: &State, slot: usize) -> bool {
        state.hand.get(slot).is_some_and(|card| self.affords(&state.tally, self.effect(*card)))
    }

    /// Plays an op. False, with nothing changed, if the rules refuse it.
    pub fn step(&self, state: &mut State, op: Op, log: &mut Log<Combat>) -> bool {
        match op {
            Op::Play(slot) if self.can_play(state, slot as usize) => self.play(state, slot as usize, log),
            Op::Play(_) => return false,
            Op::End => self.end_turn(state, log),
        }
        if state.tally.won() {
            log.event("win", || Text::new("敌人倒下了", "The enemy falls"));
        }
        true
    }

    fn play(&self, state: &mut State, slot: usize, log: &mut Log<Combat>) {
        let card = state.hand.remove(slot);
        let effect = self.effect(card);
        state.in_play = Some(card);
        state.tally.pay(effect);
        log.frame(state, || Cue::Raised);
        let (hp, energy) = (state.tally.player.hp, state.tally.energy);
        let blow = self.resolve(&mut state.tally, effect);
        let (healed, energy) = (state.tally.player.hp - hp, state.tally.energy - energy);
        log.event("play", || {
            let done = tokens::card_words(&Effect { hits: 1, heal: healed, energy, ..*effect }, blow.lost.into());
            let name = &self.kind(card).name;
            match blow.absorbed {
                0 => text!("{name}：{done}", "{name}: {done}", name = name, done = done),
                absorbed => text!(
                    "{name}：敌人的格挡吸收了 {absorbed} 点；{done}",
                    "{name}: the enemy's block absorbs {absorbed}; {done}",
                    name = name,
                    done = done
                ),
            }
        });
        log.frame(state, || Cue::Landed { blow, block: effect.block, healed });
        let held = state.hand.len();
        if effect.draw > 0 {
            self.draw_to(state, (held as u32 + effect.draw).min(self.hand_limit()), held, log);
        }
        if state.hand.len() > held {
            log.event("draw", || text!("抽到{cards}", "You draw {cards}", cards = self.names(&state.hand[held..])));
        }
        state.in_play = None;
        if effect.exhaust { &mut state.exhausted } else { &mut state.discards }.push(card);
    }

    fn end_turn(&self, state: &mut State, log: &mut Log<Combat>) {
        let lost = state.tally.work_poison();
        if lost > 0 {
            log.event("poison", || text!("中毒让敌人失去 {lost} 点生命", "Poison costs the enemy {lost} HP"));
            log.frame(state, || Cue::Poisoned(lost));
        }
        if state.tally.over {
            return;
        }
        self.enemy_turn(state, log);
        if state.tally.player.hp == 0 {
            return log.event("loss", || Text::new("你倒下了", "You fall"));
        } else if state.tally.over {
            return log.event("timeout", || Text::new("回合用完了", "Out of turns"));
        }
        self.next_turn(&mut state.tally);
        if self.timing.discards_hand && !state.hand.is_empty() {
            log.event("discard", || text!("弃掉{cards}", "You discard {cards}", cards = self.names(&state.hand)));
            state.discards.append(&mut state.hand);
        }
        self.top_up(state, state.hand.len(), log);
    }

    fn enemy_turn(&self, state: &mut State, log: &mut Log<Combat>) {
        let (intent, is_resting) = (self.intent(&state.tally), state.tally.rest > 0);
        let attacks = !is_resting && intent.attack > 0;
        if attacks {
            log.frame(state, || Cue::Lunge);
        }
        let blow @ Blow { damage, absorbed, lost } = self.enemy_acts(&mut state.tally);
        if absorbed > 0 {
            log.event("absorb", || text!("格挡吸收了 {absorbed} 点", "Block absorbs {absorbed}"));
        }
        if attacks {
            log.event("attack", || {
                let attack = tokens::hits(damage / u64::from(intent.hits), intent.hits);
                text!(
                    "敌人攻击 {attack} 点，你失去 {lost} 点生命",
                    "The enemy attacks for {attack}; you lose {lost} HP"
                )
            });
        }
        if !is_resting && intent.block + intent.strength + intent.vulnerable + intent.weak > 0 {
            log.event("intent", || {
                let done = tokens::words(&tokens::of_intent(&Intent { attack: 0, ..*intent }, 0));
                text!("敌人：{done}", "The enemy: {done}", done = done)
            });
        } else if !attacks {
            log.event("rest", || Text::new("敌人按兵不动", "The enemy waits"));
        }
        log.frame(state, || Cue::Struck(blow));
    }

    /// Fills the hand for a turn. The cards from slot `kept` on are new to the player.
    fn top_up(&self, state: &mut State, kept: usize, log: &mut Log<Combat>) {
        self.draw_to(state, self.hand_size.into(), kept, log);
        if state.hand.len() > kept {
            let (turn, drawn) = (state.tally.turn, &state.hand[kept..]);
            log.event("draw", || {
                text!("第 {turn} 回合，抽到{cards}", "Turn {turn}: you draw {cards}", cards = self.names(drawn))
            });
        }
    }

    fn draw_to(&self, state: &mut State, size: u32, mut shown: usize, log: &mut Log<Combat>) {
        while state.hand.len() < size as usize {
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
        if state.hand.len() > shown {
            log.frame(state, || Cue::Drawn(shown as u8));
        }
    }
}
