//! The numbers of a fight, and every rule that changes them. Where the cards are is in `rules`.

use super::cards::{Effect, Intent};
use super::spec::Settings;
use crate::Rng;

/// Where block and every status stop rising.
const CEILING: u32 = 1_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Fighter {
    pub hp: u32,
    pub block: u32,
    pub vulnerable: u32,
    pub weak: u32,
    pub poison: u32,
    pub strength: u32,
}

/// What became of some hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Blow {
    pub damage: u64,
    pub absorbed: u32,
    pub lost: u32,
}

#[inline(always)]
fn raise(counter: &mut u32, amount: u32) {
    *counter = (*counter + amount).min(CEILING);
}

impl Fighter {
    /// Nothing changes between the hits of one card or intent, so they land as their sum.
    #[inline(always)]
    fn suffer(&mut self, damage: u64) -> Blow {
        let absorbed = damage.min(self.block.into());
        let lost = (damage - absorbed).min(self.hp.into());
        self.block -= absorbed as u32;
        self.hp -= lost as u32;
        Blow { damage, absorbed: absorbed as u32, lost: lost as u32 }
    }

    #[inline(always)]
    fn after(self, turns: u32) -> Self {
        Self { vulnerable: self.vulnerable.saturating_sub(turns), weak: self.weak.saturating_sub(turns), ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Tally {
    pub turn: u32,
    pub energy: u32,
    pub player: Fighter,
    pub enemy: Fighter,
    pub dealt: u32,
    /// Cards played in the fight, and in this turn.
    pub played: u32,
    pub plays: u32,
    /// The next intent's place in the pattern, and the turns that end before the one in which it is carried out.
    pub intent: u32,
    pub rest: u32,
    /// The seed of a random enemy's stream. The player cannot see it.
    pub enemy_seed: u32,
    pub over: bool,
}

impl Tally {
    #[inline]
    pub fn opening(settings: &Settings) -> Self {
        let fighter = |hp| Fighter { hp, ..Fighter::default() };
        let (player, enemy) = (fighter(settings.player_hp), fighter(settings.enemy_hp));
        Self { turn: 1, energy: settings.energy_max, player, enemy, ..Self::default() }
    }

    pub fn won(&self) -> bool {
        self.enemy.hp == 0
    }

    #[inline(always)]
    pub fn pay(&mut self, card: &Effect) {
        self.energy -= card.cost;
        self.played += 1;
        self.plays += 1;
    }

    /// The first step of ending a turn. Returns the hit points lost.
    #[inline(always)]
    pub fn work_poison(&mut self) -> u32 {
        let lost = self.enemy.poison.min(self.enemy.hp);
        self.enemy.hp -= lost;
        self.enemy.poison = self.enemy.poison.saturating_sub(1);
        self.dealt += lost;
        self.over = self.won();
        lost
    }
}

impl Settings {
    /// The numbers before the first card is drawn.
    #[inline]
    pub fn opening(&self, seed: u32) -> Tally {
        let mut tally = Tally::opening(self);
        if self.enemy.is_random {
            tally.enemy_seed = seed;
            tally.intent = self.random_intent(seed, 0);
        }
        tally
    }

    fn random_intent(&self, seed: u32, actions: u32) -> u32 {
        Rng::new(seed, "enemy").branch(actions.into()).below(self.enemy.pattern.len() as u32)
    }

    #[inline(always)]
    pub fn intent(&self, tally: &Tally) -> &Intent {
        &self.enemy.pattern[tally.intent as usize]
    }

    /// `points` of damage after vulnerable and weak, rounded down once.
    #[inline(always)]
    pub fn scaled(&self, points: u64, attacker: &Fighter, target: &Fighter) -> u64 {
        let exposure = if target.vulnerable > 0 { self.vulnerable_permille } else { 1000 };
        let vigour = if attacker.weak > 0 { self.weak_permille } else { 1000 };
        points * u64::from(exposure * vigour) / 1_000_000
    }

    #[inline(always)]
    pub fn hit(&self, base: u32, attacker: &Fighter, target: &Fighter) -> u64 {
        self.scaled((if base > 0 { base + attacker.strength } else { 0 }).into(), attacker, target)
    }

    /// All that a card would deal now, before the enemy's block.
    #[inline(always)]
    pub fn damage(&self, tally: &Tally, card: &Effect) -> u64 {
        self.hit(card.damage, &tally.player, &tally.enemy) * u64::from(card.hits)
    }

    /// What each hit of the next intent will do, by the statuses that will be left when it comes.
    #[inline(always)]
    pub fn intended_hit(&self, tally: &Tally) -> u64 {
        self.hit(self.intent(tally).attack, &tally.enemy.after(tally.rest), &tally.player.after(tally.rest))
    }

    /// The damage that would get past the player's block if the turn ended now.
    #[inline(always)]
    pub fn threat(&self, tally: &Tally) -> u64 {
        let Tally { player, enemy, rest, .. } = tally;
        let intent = self.intent(tally);
        let hits = if *rest == 0 && enemy.poison < enemy.hp { intent.hits } else { 0 };
        (self.hit(intent.attack, enemy, player) * u64::from(hits)).saturating_sub(player.block.into())
    }

    #[inline(always)]
    pub fn affords(&self, tally: &Tally, card: &Effect) -> bool {
        card.cost <= tally.energy && tally.plays < self.timing.plays_per_turn
    }

    /// All that a card does once it is paid for, but for its draw.
    #[inline(always)]
    pub fn resolve(&self, tally: &mut Tally, card: &Effect) -> Blow {
        raise(&mut tally.player.block, card.block);
        let blow = tally.enemy.suffer(self.damage(tally, card));
        tally.dealt += blow.lost;
        tally.over = tally.won();
        raise(&mut tally.enemy.vulnerable, card.vulnerable);
        raise(&mut tally.enemy.weak, card.weak);
        raise(&mut tally.enemy.poison, card.poison);
        raise(&mut tally.player.strength, card.strength);
        tally.player.hp = (tally.player.hp + card.heal).min(self.player_hp);
        tally.energy = (tally.energy + card.energy).min(self.energy_max);
        blow
    }

    /// The enemy's part of a turn and the wearing off that follows. A resting enemy has an empty intent.
    #[inline(always)]
    pub fn enemy_acts(&self, tally: &mut Tally) -> Blow {
        let intent = if tally.rest == 0 { *self.intent(tally) } else { Intent::default() };
        let Tally { player, enemy, .. } = tally;
        let blow = player.suffer(self.hit(intent.attack, enemy, player) * u64::from(intent.hits));
        enemy.block = intent.block;
        raise(&mut enemy.strength, intent.strength);
        player.block = (u64::from(player.block) * u64::from(self.timing.block_kept_permille) / 1000) as u32;
        (*player, *enemy) = (player.after(1), enemy.after(1));
        raise(&mut player.vulnerable, intent.vulnerable);
        raise(&mut player.weak, intent.weak);
        tally.over = tally.player.hp == 0 || tally.turn == self.max_turns;
        blow
    }

    /// Starts the next turn of a fight that goes on.
    #[inline(always)]
    pub fn next_turn(&self, tally: &mut Tally) {
        let rest = self.timing.enemy_rest;
        if tally.rest > 0 {
            tally.rest -= 1;
        } else if self.enemy.is_random {
            (tally.rest, tally.intent) = (rest, self.random_intent(tally.enemy_seed, tally.turn.div_ceil(rest + 1)));
        } else {
            let next = tally.intent + 1;
            (tally.rest, tally.intent) = (rest, if next < self.enemy.pattern.len() as u32 { next } else { 0 });
        }
        tally.turn += 1;
        tally.plays = 0;
        tally.energy = (tally.energy + self.timing.energy_per_turn).min(self.energy_max);
    }
}
