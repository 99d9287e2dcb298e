//! The collision arena (碰撞): two sides shoot their balls into one another.

mod about;
mod bot;
mod film;
mod foresight;
mod geometry;
mod metrics;
mod physics;
mod spec;
mod table;
#[cfg(test)]
mod tests;
mod view;

use crate::{
    Digest, Fields, Game, History, Info, Invariant, Log, Metric, MetricKind, Preset, Result, Rng, Text, error, text,
};
use film::{Cue, Film};
use foresight::Errors;
use geometry::Angle;
use physics::energy;
use serde_json::{Value, json};
use spec::{Player, Settings, side_name};
use table::{Impact, Shot, Table};

pub(crate) struct Arena {
    settings: Settings,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct State {
    /// The match, then its twin.
    tables: [Table; 2],
    /// The gap between them at the start and after each shot.
    gaps: History<i64>,
    errors: History<Errors>,
    dealt: i64,
    collisions: i64,
    ticks: i64,
    /// Ticks that ended with more energy than they began with.
    energy_rises: u32,
}

impl State {
    fn table(&self) -> &Table {
        &self.tables[0]
    }
}

impl Arena {
    /// Plays a shot on both tables, tick by tick, until both are at rest.
    fn roll(&self, state: &mut State, shot: Shot, log: &mut Log<Self>) {
        let (settings, mut tables, mut film) = (&self.settings, state.tables, Film::default());
        let (mut tick, mut moving, filming) = (0, [true; 2], log.wants_frames());
        // Frames show the totals as they stood, so that the readouts give nothing away.
        let opening = filming.then(|| state.clone());
        tables.iter_mut().for_each(|table| table.launch(settings, shot));
        while moving != [false; 2] {
            let before = tables;
            tick += 1;
            state.ticks += i64::from(moving[0]);
            moving[0] = tables[0].tick(settings, &mut |impact| {
                state.dealt += i64::from(impact.losses[0] + impact.losses[1]);
                state.collisions += i64::from(impact.hit.other.is_some());
                self.report(&impact, log);
                film.rebounded = true;
                if filming {
                    film.note(&impact, tick);
                }
            });
            moving[1] = tables[1].tick(settings, &mut |_| film.rebounded = true);
            state.energy_rises += u32::from(energy(&tables[0].bodies) > energy(&before[0].bodies));
            if let Some(opening) = &opening {
                film.advance(log, opening, tick, [&before, &tables], moving);
            }
        }
        tables.iter_mut().for_each(Table::end_turn);
        state.tables = tables;
    }

    fn report(&self, impact: &Impact<'_>, log: &mut Log<Self>) {
        let (ball, name) = (impact.hit.ball, |ball| self.settings.name(ball));
        let Some(other) = impact.hit.other else { return log.event("wall", Text::default) };
        if impact.losses == [0, 0] {
            log.event("bump", Text::default);
        }
        for (hurt, by, loss) in [(ball, other, impact.losses[0]), (other, ball, impact.losses[1])] {
            if loss > 0 {
                log.event("hit", || {
                    text!(
                        "{hurt}被{by}撞掉 {loss} 点生命",
                        "{hurt} loses {loss} to {by}",
                        hurt = name(hurt),
                        by = name(by)
                    )
                });
            }
        }
    }

    fn result(&self, state: &State) -> Text {
        let lead = self.lead(state);
        let (side, margin) = (side_name(usize::from(lead < 0)), lead.abs());
        match lead {
            0 => text!("出手次数用完，双方打平。", "The shots have run out, and it is a draw."),
            _ if self.is_wiped_out(state) => {
                text!("{side}方获胜，还剩 {margin} 点生命。", "{side} wins with {margin} HP left.", side = side)
            }
            _ => text!(
                "出手次数用完，{side}方多 {margin} 点生命获胜。",
                "The shots have run out. {side} wins by {margin} HP.",
                side = side
            ),
        }
    }

    fn is_wiped_out(&self, state: &State) -> bool {
        (0..2).any(|side| state.table().health(&self.settings, side) == 0)
    }
}

impl Game for Arena {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = metrics::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = metrics::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = metrics::METRIC_KINDS;
    type State = State;
    type Op = Shot;
    type Cue = Cue;

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        Settings::read(fields).map(|settings| Self { settings })
    }

    fn presets() -> Vec<Preset> {
        vec![
            Preset::new(
                "novice",
                text!("对新手电脑", "Against the novice bot"),
                r#"{"rules": {"opponent": "novice"}}"#,
            )
            .first_game(),
            Preset::new("two-people", text!("两人对战", "Two people"), r#"{"rules": {"opponent": "person"}}"#),
        ]
    }

    fn start(&self, seed: u32, _log: &mut Log<Self>) -> State {
        let table = Table::opening(&self.settings, seed);
        let (twin, mut gaps) = (table.twin(&self.settings), History::default());
        gaps.push(table.gap(&twin));
        State {
            tables: [table, twin],
            gaps,
            errors: History::default(),
            dealt: 0,
            collisions: 0,
            ticks: 0,
            energy_rises: 0,
        }
    }

    fn parse(&self, op: &str) -> Result<Shot> {
        let ["shoot", ball, angle, power] = op.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(error!("应写成“shoot 球 角度 力度”", "expected \"shoot BALL ANGLE POWER\""));
        };
        Ok(Shot {
            ball: ball
                .parse()
                .ok()
                .filter(|ball| *ball < self.settings.heroes.len())
                .ok_or_else(|| self.settings.no_such_ball())?,
            angle: Angle::parse(angle).ok_or_else(|| {
                error!(
                    "角度应在 -360 到 360 之间，最多三位小数",
                    "the angle is -360 to 360 degrees, with at most three decimals"
                )
            })?,
            power: power
                .parse()
                .ok()
                .filter(|power| (1..=100).contains(power))
                .ok_or_else(|| error!("力度应为 1 到 100 的整数", "the power is a whole number from 1 to 100"))?,
        })
    }

    /// A full-power shot from each ball straight at each enemy.
    fn legal(&self, state: &State, ops: &mut Vec<Shot>) {
        let table = state.table();
        for ball in table.standing(&self.settings, table.side()) {
            for target in table.standing(&self.settings, 1 - table.side()) {
                let shot = Shot { ball, angle: table.bearing(ball, target).coarse(), power: 100 };
                if !ops.contains(&shot) {
                    ops.push(shot);
                }
            }
        }
    }

    fn apply(&self, state: &mut State, &shot: &Shot, log: &mut Log<Self>) -> Result<(), Text> {
        let (settings, before) = (&self.settings, *state.table());
        if settings.heroes[shot.ball].side != before.side() {
            return Err(text!("现在轮到{side}方。", "It is {side}'s turn.", side = side_name(before.side())));
        }
        if !before.bodies[shot.ball].present {
            return Err(text!("{name}已经出局。", "{name} is out.", name = settings.name(shot.ball)));
        }
        log.event("shot", || text!("{name}出手", "{name} shoots", name = settings.name(shot.ball)));
        self.roll(state, shot, log);
        state.errors.push(foresight::errors(settings, &before, shot));
        state.gaps.push(state.tables[0].gap(&state.tables[1]));
        for ball in before.standing(settings, 1 - before.side()).filter(|ball| state.table().hp[*ball] == 0) {
            log.event("knockout", || text!("{name}出局", "{name} is out", name = settings.name(ball)));
        }
        if self.is_over(state) {
            log.event("end", || self.result(state));
        }
        Ok(())
    }

    fn is_over(&self, state: &State) -> bool {
        state.table().turn >= self.settings.turn_cap || self.is_wiped_out(state)
    }

    fn choose(&self, state: &State, _step: u32, rng: &mut Rng) -> Option<Shot> {
        bot::choose(&self.settings, state.table(), self.settings.players[state.table().side()], rng)
    }

    /// Red's bot may be aimless, and every bot but the expert misses on purpose.
    fn hint(&self, state: &State, rng: &mut Rng) -> Option<Shot> {
        bot::choose(&self.settings, state.table(), Player::Expert, rng)
    }

    fn digest(&self, state: &State) -> Digest {
        let (settings, table, over) = (&self.settings, state.table(), self.is_over(state));
        Digest {
            block: state.collisions,
            card_count: table.bodies.iter().filter(|body| body.present).count() as i64,
            damage_conserved: metrics::damage_conserved(self, state),
            dealt: state.dealt,
            enemy_hp: table.health(settings, 1),
            energy: (settings.turn_cap - table.turn).into(),
            hand: table.hp[..settings.heroes.len()].iter().map(i32::to_string).collect(),
            over,
            played: state.ticks,
            player_hp: table.health(settings, 0),
            turn: table.turn.into(),
            won: over && self.lead(state) > 0,
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        let balls = |table: &Table| {
            let ball = |ball: usize| {
                let at = table.bodies[ball].at;
                json!({"x": at.x, "y": at.y, "hp": table.hp[ball]})
            };
            (0..self.settings.heroes.len()).map(ball).collect::<Value>()
        };
        json!({
            "shots": state.table().turn,
            "balls": balls(&state.tables[0]),
            "twinBalls": balls(&state.tables[1]),
            "gaps": state.gaps[..],
            "dealt": state.dealt,
            "collisions": state.collisions,
            "ticks": state.ticks,
        })
    }

    fn proxy(&self, seed: u32) -> Value {
        metrics::foresight_report(self, seed)
    }

    fn seat(&self, state: &State) -> u8 {
        state.table().side() as u8
    }

    fn lead(&self, state: &State) -> i64 {
        state.table().health(&self.settings, 0) - state.table().health(&self.settings, 1)
    }
}
