//! The rules of a shot: who may be shot, how fast, and what a hit costs.

use super::geometry::{Angle, Vector};
use super::physics::{Body, Hit, MOST_BALLS, PIXEL};
use super::spec::Settings;
use crate::Rng;
use std::fmt;

/// `shoot BALL ANGLE POWER`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shot {
    pub(super) ball: usize,
    pub(super) angle: Angle,
    /// 1 to 100.
    pub(super) power: u8,
}

impl fmt::Display for Shot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "shoot {} {} {}", self.ball, self.angle, self.power)
    }
}

/// All that a shot can change. Search copies it freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Table {
    pub bodies: [Body; MOST_BALLS],
    pub hp: [i32; MOST_BALLS],
    /// Shots finished.
    pub turn: u32,
}

/// A rebound, with the balls as they were when they met and the HP that each lost.
pub(super) struct Impact<'a> {
    pub hit: &'a Hit,
    pub bodies: &'a [Body],
    pub losses: [i32; 2],
}

impl Table {
    /// The spec's balls, shifted by the seed. Each shift of Red's is made for Blue too, turned half
    /// way round, so that a fair table stays fair.
    pub fn opening(settings: &Settings, seed: u32) -> Self {
        let mut table = Self { bodies: [Body::default(); MOST_BALLS], hp: [0; MOST_BALLS], turn: 0 };
        for (ball, hero) in settings.heroes.iter().enumerate() {
            (table.bodies[ball], table.hp[ball]) = (hero.body, hero.hp);
        }
        let mut rng = Rng::new(seed, "scatter");
        let mut draw = || (i64::from(rng.below(2 * settings.scatter + 1)) - i64::from(settings.scatter)) * PIXEL;
        for (red, blue) in settings.balls_of(0).zip(settings.balls_of(1)) {
            let shift = Vector::new(draw(), draw());
            table = table.shifted(settings, &[(red, shift), (blue, Vector::ZERO - shift)]).unwrap_or(table);
        }
        table
    }

    /// The table with one ball moved by the twin's offset, whichever way there is room.
    pub fn twin(self, settings: &Settings) -> Self {
        let moved = |&(x, y): &(i64, i64)| {
            self.shifted(settings, &[(settings.twin_ball, Vector::new(x, y).scaled(settings.twin_offset, 1))])
        };
        [(0, 1), (0, -1), (1, 0), (-1, 0)].iter().find_map(moved).unwrap_or(self)
    }

    fn shifted(mut self, settings: &Settings, shifts: &[(usize, Vector)]) -> Option<Self> {
        shifts.iter().for_each(|&(ball, shift)| self.bodies[ball].at = self.bodies[ball].at + shift);
        shifts.iter().all(|(ball, _)| settings.physics.has_room(&self.bodies, *ball)).then_some(self)
    }

    /// The side to shoot, or that is shooting.
    pub fn side(&self) -> usize {
        self.turn as usize % 2
    }

    pub fn standing(&self, settings: &Settings, side: usize) -> impl Iterator<Item = usize> {
        settings.balls_of(side).filter(|ball| self.bodies[*ball].present)
    }

    pub fn health(&self, settings: &Settings, side: usize) -> i64 {
        settings.balls_of(side).map(|ball| i64::from(self.hp[ball])).sum()
    }

    pub fn bearing(&self, from: usize, to: usize) -> Angle {
        Angle::of(self.bodies[to].at - self.bodies[from].at)
    }

    /// Gives every ball the same energy, so no ball ever goes faster than the lightest one's top speed.
    /// A ball that is out, as it can be in the twin, stays where it is.
    pub fn launch(&mut self, settings: &Settings, shot: Shot) {
        let lightest = settings.heroes.iter().map(|hero| hero.body.mass).min().unwrap_or(1);
        let (body, speed) = (&mut self.bodies[shot.ball], settings.top_speed * i64::from(shot.power) / 100);
        if body.present {
            body.velocity = shot.angle.vector((speed * speed / body.mass * lightest).isqrt());
        }
    }

    /// Plays one tick of a shot. Returns whether anything still moves.
    pub fn tick(&mut self, settings: &Settings, on_impact: &mut dyn FnMut(Impact<'_>)) -> bool {
        let (shooter, percent) = (self.side(), if self.turn == 0 { settings.opening_percent } else { 100 });
        settings.physics.tick(&mut self.bodies[..settings.heroes.len()], &mut |hit, bodies| {
            let mut losses = [0; 2];
            if let Some(other) = hit.other {
                for ((ball, kick), loss) in [hit.ball, other].into_iter().zip(hit.kicks).zip(&mut losses) {
                    if settings.heroes[ball].side != shooter {
                        let hundredths = kick.length() * settings.damage * percent / settings.top_speed;
                        *loss = self.hp[ball].min((hundredths + 50) as i32 / 100);
                        self.hp[ball] -= *loss;
                    }
                }
            }
            on_impact(Impact { hit, bodies, losses });
        })
    }

    /// Once all is at rest, the balls with no HP leave and the turn passes.
    pub fn end_turn(&mut self) {
        self.bodies.iter_mut().zip(self.hp).for_each(|(body, hp)| body.present = hp > 0);
        self.turn += 1;
    }

    /// The table after a whole shot.
    pub fn after(mut self, settings: &Settings, shot: Shot, on_impact: &mut dyn FnMut(Impact<'_>)) -> Self {
        self.launch(settings, shot);
        while self.tick(settings, on_impact) {}
        self.end_turn();
        self
    }

    /// The farthest that a ball is from itself on the other table.
    pub fn gap(&self, other: &Self) -> i64 {
        self.bodies.iter().zip(&other.bodies).map(|(a, b)| (a.at - b.at).length()).max().unwrap_or(0)
    }
}
