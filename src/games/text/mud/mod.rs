//! The text RPG (文本 RPG): three states, and numbers that grow in step.

mod about;
mod rules;
mod spec;
#[cfg(test)]
mod tests;
mod view;

use crate::{Digest, Fields, Game, Info, Invariant, Log, Metric, MetricKind, Result, Rng, Text, seed_after, text};
use about::{MONSTERS, Named, PLACES};
use serde_json::{Value, json};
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

/// The next place on the ring clockwise, then anticlockwise.
fn neighbours(place: u8) -> [u8; 2] {
    [(place + 1) % 4, (place + 3) % 4]
}

impl State {
    fn place(&self) -> &'static Named {
        &PLACES[usize::from(self.place)]
    }

    fn monster(&self) -> &'static Named {
        &MONSTERS[usize::from(self.monster)]
    }

    fn live_monster_id(&self) -> Option<&'static str> {
        (self.monster_hp > 0).then(|| self.monster().id)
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

impl Game for Mud {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = about::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = about::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = about::METRIC_KINDS;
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
            _ => Err(super::malformed_op(about::INFO)),
        }
    }

    fn legal(&self, state: &State, ops: &mut Vec<Op>) {
        let [on, back] = neighbours(state.place).map(Op::Go);
        ops.extend([on, back, Op::Attack, Op::Heal].into_iter().filter(|op| self.refusal(state, *op).is_none()));
    }

    fn apply(&self, state: &mut State, &op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        if let Some(reason) = self.refusal(state, op) {
            return Err(reason);
        }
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
            _ => Some(Op::Go(neighbours(state.place)[0])),
        }
    }

    fn hint(&self, state: &State, _rng: &mut Rng) -> Option<Op> {
        Some(match state.mode {
            Mode::Fighting if self.is_heal_urgent(state) => Op::Heal,
            Mode::Fighting => Op::Attack,
            _ if state.hp < self.max_hp(state) => Op::Heal,
            _ => Op::Go(neighbours(state.place)[0]),
        })
    }

    fn digest(&self, state: &State) -> Digest {
        let monster = state.live_monster_id();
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
        json!({
            "mode": state.mode_name(),
            "place": state.place().id,
            "hp": state.hp,
            "maxHp": self.max_hp(state),
            "attack": self.attack(state),
            "level": state.level,
            "xp": state.xp,
            "monster": state.live_monster_id(),
            "monsterHp": state.monster_hp,
            "steps": state.tally.steps,
            "fights": state.tally.fights,
            "kills": state.tally.kills,
        })
    }

    fn resample(&self, state: &mut State, _seat: u8, rng: &mut Rng) {
        state.dice = Dice::new(seed_after(1, rng.bits()));
    }
}
