//! How far a small aiming error has grown by each collision of a chain.

use super::geometry::{Angle, DEGREE, Vector};
use super::physics::MOST_BALLS;
use super::spec::Settings;
use super::table::{Shot, Table};

/// How many collisions of a chain are followed.
pub(super) const DEPTHS: usize = 4;
/// The error of a collision that no longer happens at all.
pub(super) const LOST: i32 = 180 * DEGREE;

/// The error at each collision in thousandths of a degree, as far as the shot's chain goes.
pub(super) type Errors = [Option<i32>; DEPTHS];

/// A collision. Its depth counts those that led to it, so 0 is the shot's first.
struct Link {
    depth: usize,
    balls: (usize, usize),
    normal: Vector,
}

fn follow(settings: &Settings, table: &Table, shot: Shot, visit: &mut dyn FnMut(Link)) {
    let mut depths = [0; MOST_BALLS];
    table.after(settings, shot, &mut |impact| {
        let (ball, Some(other)) = (impact.hit.ball, impact.hit.other) else { return };
        let depth = depths[ball].max(depths[other]);
        (depths[ball], depths[other]) = (depth + 1, depth + 1);
        if depth < DEPTHS {
            visit(Link { depth, balls: (ball, other), normal: impact.hit.normal });
        }
    });
}

/// Plays the shot as aimed and slightly off, and compares the directions in which the same balls meet.
pub(super) fn errors(settings: &Settings, table: &Table, shot: Shot) -> Errors {
    let mut aimed: [Option<Link>; DEPTHS] = Default::default();
    follow(settings, table, shot, &mut |link| _ = aimed[link.depth].get_or_insert(link));
    let error = if table.turn % 4 < 2 { settings.aim_error } else { -settings.aim_error };
    let mut errors = [None; DEPTHS];
    follow(settings, table, Shot { angle: shot.angle.turned(error), ..shot }, &mut |link| {
        if let Some(meant) = aimed[link.depth].as_ref().filter(|meant| meant.balls == link.balls) {
            errors[link.depth].get_or_insert_with(|| Angle::of(meant.normal).distance(Angle::of(link.normal)));
        }
    });
    std::array::from_fn(|depth| aimed[depth].as_ref().map(|_| errors[depth].unwrap_or(LOST)))
}

/// The errors of many shots at one depth.
pub(super) struct Sample(Vec<u64>);

impl Sample {
    pub fn of(shots: &[Errors], depth: usize) -> Self {
        let mut errors: Vec<u64> = shots.iter().filter_map(|errors| Some(errors[depth]? as u64)).collect();
        errors.sort_unstable();
        Self(errors)
    }

    pub fn chains(&self) -> i64 {
        self.0.len() as i64
    }

    pub fn within(&self, tolerance: i32) -> i64 {
        self.0.partition_point(|error| *error <= tolerance as u64) as i64
    }

    /// 0 if no chain went this far.
    pub fn median(&self) -> i64 {
        self.0.get(self.0.len() / 2).map_or(0, |error| *error as i64)
    }
}
