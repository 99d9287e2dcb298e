//! Picks the moments of a shot that the page needs, to draw it with straight lines in between.

use super::geometry::Vector;
use super::physics::TICKS_A_SECOND;
use super::table::{Impact, Table};
use super::{Arena, State};
use crate::Log;

/// Between rebounds, a frame in this many ticks follows friction closely enough.
const TICKS_A_FRAME: u32 = 4;
/// How long the mark of a hit lingers.
pub(super) const SPARK_TICKS: u32 = 48;
const MOST_SPARKS: usize = 24;

/// HP lost at a place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spark {
    pub number: u32,
    pub tick: u32,
    /// Where the balls touched, and where the one that was hurt stood.
    pub contact: Vector,
    pub at: Vector,
    pub loss: i32,
}

/// A moment of a shot. The frame's state is the one before the shot.
#[derive(Clone, Debug)]
pub(crate) struct Cue {
    /// The match, then its twin.
    pub(super) tables: [Table; 2],
    pub(super) tick: u32,
    pub(super) millis: u32,
    /// True once the match itself is at rest, and only the twin rolls on.
    pub(super) twin_only: bool,
    pub(super) sparks: Vec<Spark>,
}

#[derive(Default)]
pub(super) struct Film {
    filmed: u32,
    /// The tick in which the match itself came to rest.
    rested: Option<u32>,
    sparks: Vec<Spark>,
    /// Whether something rebounded in the tick being played.
    pub rebounded: bool,
}

impl Film {
    pub fn note(&mut self, impact: &Impact<'_>, tick: u32) {
        let hit = impact.hit;
        let body = &impact.bodies[hit.ball];
        for (ball, loss) in [hit.ball].into_iter().chain(hit.other).zip(impact.losses).filter(|(_, loss)| *loss > 0) {
            let number = self.sparks.last().map_or(0, |spark| spark.number + 1);
            let contact = body.at + hit.normal.scaled(body.radius, hit.normal.length());
            self.sparks.push(Spark { number, tick, contact, at: impact.bodies[ball].at, loss });
        }
    }

    /// Called after each tick, with the tables before and after it and whether each still moves.
    pub fn advance(
        &mut self,
        log: &mut Log<Arena>,
        state: &State,
        tick: u32,
        tables: [&[Table; 2]; 2],
        moving: [bool; 2],
    ) {
        let rebounded = std::mem::take(&mut self.rebounded);
        if rebounded && self.filmed + 1 < tick {
            self.frame(log, state, tick - 1, tables[0]);
        }
        let rests = !moving[0] && *self.rested.get_or_insert(tick) == tick;
        if rebounded || rests || moving == [false; 2] || tick == 1 || tick - self.filmed >= TICKS_A_FRAME {
            self.frame(log, state, tick, tables[1]);
        }
    }

    fn frame(&mut self, log: &mut Log<Arena>, state: &State, tick: u32, tables: &[Table; 2]) {
        let clock = |tick| tick * 1000 / TICKS_A_SECOND as u32;
        let millis = clock(tick) - clock(std::mem::replace(&mut self.filmed, tick));
        let twin_only = self.rested.is_some_and(|rested| rested < tick);
        let showing = self.sparks.iter().rev().filter(|spark| (spark.tick..spark.tick + SPARK_TICKS).contains(&tick));
        log.frame(state, || Cue {
            tables: *tables,
            tick,
            millis,
            twin_only,
            sparks: showing.take(MOST_SPARKS).copied().collect(),
        });
    }
}
