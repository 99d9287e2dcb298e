//! The text RPG (文本 RPG): three states, and numbers that grow in step.

mod about;
mod spec;
#[cfg(test)]
mod tests;
mod view;

use crate::kernel::json::object;
use crate::{Digest, Fields, Game, Info, Invariant, Log, Metric, Result, Rng, Text, error, seed_after, text};
use about::{MONSTERS, Named, PLACES};
use serde_json::Value;
use spec::Settings;
use std::fmt;

pub(super) struct Mud {
    settings: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Mode {
    Exploring,
    Fighting,
    Dead,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
struct Effort {
    kills: i64,
    blows: i64,
}

/// Counters that no rule reads.
#[derive(Clone, Debug, Default, Hash)]
struct Tally {
    steps: i64,
    fights: i64,
    kills: i64,
    blows: i64,
    steps_since_fight: u32,
    /// Fights that came 1, 2 and 3 steps after the one before.
    gaps: [i64; 3],
    this_level: Effort,
    last_level: Effort,
    healed: i64,
    taken: i64,
    monster_hp_met: i64,
    dealt: i64,
}

#[derive(Clone, Debug, Hash)]
struct Dice {
    /// Kept so that a reset can start the same game again.
    seed: u32,
    encounters: Rng,
    monsters: Rng,
    own_blows: Rng,
    their_blows: Rng,
}

impl Dice {
    fn new(seed: u32) -> Self {
        let stream = |name| Rng::new(seed, name);
        Self {
            seed,
            encounters: stream("encounters"),
            monsters: stream("monsters"),
            own_blows: stream("own blows"),
            their_blows: stream("their blows"),
        }
    }
}

#[derive(Clone, Debug, Hash)]
pub(super) struct State {
    mode: Mode,
    place: u8,
    /// The place before this one; at the start, the same.
    came_from: u8,
    /// A bit for each place entered.
    visited: u8,
    hp: i64,
    level: i64,
    xp: i64,
    /// The monster last met. It is there while it has hit points.
    monster: u8,
    monster_hp: i64,
    tally: Tally,
    dice: Dice,
}

impl State {
    fn place(&self) -> &'static Named {
        &PLACES[usize::from(self.place)]
    }

    fn monster(&self) -> &'static Named {
        &MONSTERS[usize::from(self.monster)]
    }

    /// The next place clockwise, then anticlockwise.
    fn neighbours(&self) -> [u8; 2] {
        [(self.place + 1) % 4, (self.place + 3) % 4]
    }

    fn mode_name(&self) -> &'static str {
        ["exploring", "fighting", "dead"][self.mode as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    Go(u8),
    Attack,
    Heal,
    Reset,
}

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Go(place) => write!(out, "go {}", PLACES[usize::from(*place)].id),
            Self::Attack => out.write_str("attack"),
            Self::Heal => out.write_str("heal"),
            Self::Reset => out.write_str("reset"),
        }
    }
}

impl Mud {
    fn max_hp(&self, state: &State) -> i64 {
        self.settings.hp + self.settings.hp_per_level * (state.level - 1)
    }

    fn attack(&self, state: &State) -> i64 {
        self.settings.attack + self.settings.attack_per_level * (state.level - 1)
    }

    fn xp_needed(&self, state: &State) -> i64 {
        self.settings.xp_per_level * state.level
    }

    fn monster_max_hp(&self, state: &State) -> i64 {
        self.settings.monster_hp + self.settings.monster_hp_per_level * state.level
    }

    /// On both sides, hit points are what was given less what was taken.
    fn is_conserved(&self, state: &State) -> bool {
        let tally = &state.tally;
        state.hp == self.settings.hp + tally.healed - tally.taken
            && state.monster_hp == tally.monster_hp_met - tally.dealt
    }

    fn refusal(&self, state: &State, op: Op) -> Option<Text> {
        match (op, state.mode) {
            (Op::Go(_), Mode::Fighting) => Some(text!("战斗中不能离开。", "There is no leaving a fight.")),
            (Op::Go(place), _) if !state.neighbours().contains(&place) => {
                Some(text!("只能走到相邻的地点。", "You can only walk to a neighbouring place."))
            }
            (Op::Attack, Mode::Exploring) => Some(text!("这里没有敌人。", "There is nothing to fight.")),
            (Op::Heal, _) if state.hp == self.max_hp(state) => Some(text!("你没有受伤。", "You are not hurt.")),
            _ => None,
        }
    }

    fn walk(&self, state: &mut State, place: u8, log: &mut Log<Self>) {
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
        if let Some(count) = tally.gaps.get_mut(std::mem::take(&mut tally.steps_since_fight) as usize - 1) {
            *count += 1;
        }
        log.event("encounter", || state.monster().line.clone());
    }

    fn strike(&self, state: &mut State, log: &mut Log<Self>) {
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
    fn restore(&self, state: &mut State, most: i64) -> i64 {
        let gain = most.min(self.max_hp(state) - state.hp);
        state.hp += gain;
        state.tally.healed += gain;
        gain
    }

    fn strike_back(&self, state: &mut State, log: &mut Log<Self>) {
        let Settings { monster_attack, monster_attack_per_level, monster_spread, .. } = self.settings;
        let blow = monster_attack
            + monster_attack_per_level * state.level
            + i64::from(state.dice.their_blows.below(monster_spread + 1));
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

impl Game for Mud {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = about::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = about::METRICS;
    type State = State;
    type Op = Op;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        Ok(Self { settings: Settings::read(fields) })
    }

    fn start(&self, seed: u32, log: &mut Log<Self>) -> State {
        log.event("place", || PLACES[0].line.clone());
        State {
            mode: Mode::Exploring,
            place: 0,
            came_from: 0,
            visited: 1,
            hp: self.settings.hp,
            level: 1,
            xp: 0,
            monster: 0,
            monster_hp: 0,
            tally: Tally::default(),
            dice: Dice::new(seed),
        }
    }

    fn parse(&self, op: &str) -> Result<Op> {
        let place = op.strip_prefix("go ").and_then(|id| PLACES.iter().position(|place| place.id == id.trim()));
        match (op, place) {
            (_, Some(place)) => Ok(Op::Go(place as u8)),
            ("attack", _) => Ok(Op::Attack),
            ("heal", _) => Ok(Op::Heal),
            ("reset", _) => Ok(Op::Reset),
            _ => Err(error!("应写成 {forms}", "expected one of: {forms}", forms = about::INFO.ops)),
        }
    }

    fn legal(&self, state: &State, ops: &mut Vec<Op>) {
        let [on, back] = state.neighbours().map(Op::Go);
        ops.extend([on, back, Op::Attack, Op::Heal].into_iter().filter(|op| self.refusal(state, *op).is_none()));
    }

    fn apply(&self, state: &mut State, &op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        self.refusal(state, op).map_or(Ok(()), Err)?;
        match op {
            Op::Go(place) => self.walk(state, place, log),
            Op::Attack => self.strike(state, log),
            Op::Heal => {
                let gain = self.restore(state, self.settings.heal);
                log.event("heal", || {
                    text!("你包扎伤口，恢复 {gain} 点生命。", "You bind your wounds and regain {gain} HP.")
                });
            }
            Op::Reset => *state = self.start(state.dice.seed, log),
        }
        if state.mode == Mode::Fighting && matches!(op, Op::Attack | Op::Heal) {
            self.strike_back(state, log);
        }
        Ok(())
    }

    fn is_over(&self, state: &State) -> bool {
        state.mode == Mode::Dead
    }

    fn choose(&self, state: &State, step: u32, _rng: &mut Rng) -> Option<Op> {
        let settings = &self.settings;
        let wounds = self.max_hp(state) - state.hp;
        match state.mode {
            _ if state.level >= settings.stop_level || step >= settings.most_steps => None,
            Mode::Fighting => Some(Op::Attack),
            _ if settings.careful && wounds >= settings.heal.min(state.hp) => Some(Op::Heal),
            _ => Some(Op::Go(state.neighbours()[0])),
        }
    }

    fn digest(&self, state: &State) -> Digest {
        let monster = (state.monster_hp > 0).then(|| state.monster().id);
        Digest {
            block: state.level,
            card_count: state.tally.kills,
            damage_conserved: self.is_conserved(state),
            dealt: state.tally.dealt,
            enemy_hp: state.monster_hp,
            energy: state.xp,
            hand: [state.mode_name(), state.place().id].into_iter().chain(monster).map(str::to_owned).collect(),
            over: self.is_over(state),
            played: state.tally.blows,
            player_hp: state.hp,
            turn: state.tally.steps,
            won: false,
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        object([
            ("mode", state.mode_name().into()),
            ("place", state.place().id.into()),
            ("hp", state.hp.into()),
            ("maxHp", self.max_hp(state).into()),
            ("attack", self.attack(state).into()),
            ("level", state.level.into()),
            ("xp", state.xp.into()),
            ("monster", (state.monster_hp > 0).then(|| state.monster().id).into()),
            ("monsterHp", state.monster_hp.into()),
            ("steps", state.tally.steps.into()),
            ("fights", state.tally.fights.into()),
            ("kills", state.tally.kills.into()),
        ])
    }

    fn resample(&self, state: &mut State, _seat: u8, rng: &mut Rng) {
        state.dice = Dice::new(seed_after(1, rng.bits()));
    }
}
