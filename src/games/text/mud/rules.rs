//! Walking, blows, experience and healing.

use super::about::MONSTERS;
use super::{Mode, Mud, Op, State, neighbours};
use crate::{Log, Text, text};

impl Mud {
    pub(super) fn max_hp(&self, state: &State) -> i64 {
        self.settings.hp + self.settings.hp_per_level * (state.level - 1)
    }

    pub(super) fn attack(&self, state: &State) -> i64 {
        self.settings.attack + self.settings.attack_per_level * (state.level - 1)
    }

    pub(super) fn xp_needed(&self, state: &State) -> i64 {
        self.settings.xp_per_level * state.level
    }

    pub(super) fn monster_max_hp(&self, state: &State) -> i64 {
        self.settings.monster_hp + self.settings.monster_hp_per_level * state.level
    }

    /// On both sides, hit points are what was given less what was taken.
    pub(super) fn is_conserved(&self, state: &State) -> bool {
        let tally = &state.tally;
        state.hp == self.settings.hp + tally.healed - tally.taken
            && state.monster_hp == tally.monster_hp_met - tally.dealt
    }

    /// The weakest blow of a monster.
    fn monster_attack(&self, state: &State) -> i64 {
        self.settings.monster_attack + self.settings.monster_attack_per_level * state.level
    }

    /// The monster may outlive a blow and kill with its reply, and a heal would outweigh that reply.
    pub(super) fn is_heal_urgent(&self, state: &State) -> bool {
        let worst = self.monster_attack(state) + i64::from(self.settings.monster_spread);
        let gain = self.settings.heal.min(self.max_hp(state) - state.hp);
        self.attack(state) < state.monster_hp && state.hp <= worst && gain > worst
    }

    pub(super) fn refusal(&self, state: &State, op: Op) -> Option<Text> {
        match (op, state.mode) {
            (Op::Go(_), Mode::Fighting) => Some(text!("战斗中不能离开。", "There is no leaving a fight.")),
            (Op::Go(place), _) if !neighbours(state.place).contains(&place) => {
                Some(text!("只能走到相邻的地点。", "You can only walk to a neighbouring place."))
            }
            (Op::Attack, Mode::Exploring) => Some(text!("这里没有敌人。", "There is nothing to fight.")),
            (Op::Heal, _) if state.hp == self.max_hp(state) => Some(text!("你没有受伤。", "You are not hurt.")),
            _ => None,
        }
    }

    pub(super) fn walk(&self, state: &mut State, place: u8, log: &mut Log<Self>) {
        (state.came_from, state.place) = (state.place, place);
        state.visited |= 1 << place;
        state.tally.steps += 1;
        state.tally.steps_since_fight += 1;
        log.event("place", || state.place().line.clone());
        if state.dice.encounters.below(1000) >= self.settings.encounter_permille {
            return;
        }
        state.monster = state.dice.monsters.below(MONSTERS.len() as u32) as u8;
        (state.mode, state.monster_hp) = (Mode::Fighting, self.monster_max_hp(state));
        let tally = &mut state.tally;
        tally.fights += 1;
        tally.monster_hp_met += state.monster_hp;
        let gap = std::mem::take(&mut tally.steps_since_fight) as usize;
        if let Some(count) = tally.gaps.get_mut(gap - 1) {
            *count += 1;
        }
        log.event("encounter", || state.monster().line.clone());
    }

    pub(super) fn strike(&self, state: &mut State, log: &mut Log<Self>) {
        let blow = self.attack(state) + i64::from(state.dice.own_blows.below(self.settings.spread + 1));
        state.tally.dealt += blow.min(state.monster_hp);
        state.monster_hp = (state.monster_hp - blow).max(0);
        state.tally.blows += 1;
        state.tally.this_level.blows += 1;
        log.event("hit", || {
            text!(
                "你击中{monster}，造成 {blow} 点伤害。",
                "You hit the {monster} for {blow}.",
                monster = state.monster().name
            )
        });
        if state.monster_hp == 0 {
            self.reward(state, log);
        }
    }

    fn reward(&self, state: &mut State, log: &mut Log<Self>) {
        let xp = self.settings.kill_xp;
        (state.mode, state.xp) = (Mode::Exploring, state.xp + xp);
        state.tally.kills += 1;
        state.tally.this_level.kills += 1;
        log.event("kill", || {
            text!(
                "{monster}倒下了。经验 +{xp}。",
                "The {monster} falls. You gain {xp} XP.",
                monster = state.monster().name
            )
        });
        while state.xp >= self.xp_needed(state) {
            state.xp -= self.xp_needed(state);
            state.level += 1;
            state.tally.last_level = std::mem::take(&mut state.tally.this_level);
            self.restore(state, self.max_hp(state));
            let level = state.level;
            log.event("level", || {
                text!(
                    "升到 {level} 级！伤口合拢，手里的剑轻了一些。",
                    "Level {level}! Your wounds close, and the sword feels lighter."
                )
            });
        }
    }

    /// Gives back up to `most` hit points, and returns how many.
    pub(super) fn restore(&self, state: &mut State, most: i64) -> i64 {
        let gain = most.min(self.max_hp(state) - state.hp);
        state.hp += gain;
        state.tally.healed += gain;
        gain
    }

    pub(super) fn strike_back(&self, state: &mut State, log: &mut Log<Self>) {
        let blow =
            self.monster_attack(state) + i64::from(state.dice.their_blows.below(self.settings.monster_spread + 1));
        state.tally.taken += blow.min(state.hp);
        state.hp = (state.hp - blow).max(0);
        log.event("hurt", || {
            text!(
                "{monster}还手，你受到 {blow} 点伤害。",
                "The {monster} strikes back for {blow}.",
                monster = state.monster().name
            )
        });
        if state.hp == 0 {
            state.mode = Mode::Dead;
            log.event("death", || {
                text!(
                    "你倒下了。村里人会把你的事讲上一阵子。",
                    "You fall. In the village they will speak of you for a while."
                )
            });
        }
    }
}
