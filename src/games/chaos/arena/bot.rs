//! The bots. Each tries some shots on a copy of the table, then plays the best with an unsteady hand.

use super::geometry::{Angle, DEGREE};
use super::spec::{Player, Settings};
use super::table::{Shot, Table};
use crate::Rng;

/// A bot tries no further shot once it has seen this many rebounds, as it may on a crowded table.
const MOST_REBOUNDS: u32 = 20_000;

struct Skill {
    /// Shots tried at an enemy, straight or with some cut.
    aimed: u32,
    /// Shots tried in any direction, which is how it finds bank shots.
    wild: u32,
    /// The most that its hand is off, in tenths of a degree.
    wobble: u32,
}

fn skill(player: Player) -> Skill {
    match player {
        Player::Random => Skill { aimed: 0, wild: 1, wobble: 0 },
        Player::Novice => Skill { aimed: 3, wild: 0, wobble: 60 },
        Player::Steady | Player::Person => Skill { aimed: 16, wild: 0, wobble: 15 },
        Player::Expert => Skill { aimed: 96, wild: 32, wobble: 0 },
    }
}

/// A whole number of tenths of a degree within `tenths` of zero.
fn spread(rng: &mut Rng, tenths: u32) -> i32 {
    (rng.below(2 * tenths + 1) as i32 - tenths as i32) * (DEGREE / 10)
}

fn any_ball(settings: &Settings, table: &Table, side: usize, rng: &mut Rng) -> Option<usize> {
    table.standing(settings, side).nth(rng.below(table.standing(settings, side).count() as u32) as usize)
}

fn candidate(settings: &Settings, table: &Table, aimed: bool, rng: &mut Rng) -> Option<Shot> {
    let ball = any_ball(settings, table, table.side(), rng)?;
    if !aimed {
        return Some(Shot { ball, angle: Angle::new(spread(rng, 1800)), power: 50 + rng.below(51) as u8 });
    }
    let target = any_ball(settings, table, 1 - table.side(), rng)?;
    let (own, theirs) = (&table.bodies[ball], &table.bodies[target]);
    // A radian is 573 tenths of a degree, so this covers the middle half of the target.
    let cut = 286 * (own.radius + theirs.radius) / (theirs.at - own.at).length();
    Some(Shot { ball, angle: table.bearing(ball, target).coarse().turned(spread(rng, cut as u32)), power: 100 })
}

/// What is left of the enemy. A ball that stands can still shoot, so it counts for more than its HP.
fn remaining(settings: &Settings, table: &Table, enemy: usize) -> i64 {
    table.health(settings, enemy) + table.standing(settings, enemy).count() as i64 * settings.damage / 8
}

pub(super) fn choose(settings: &Settings, table: &Table, player: Player, rng: &mut Rng) -> Option<Shot> {
    let Skill { aimed, wild, wobble } = skill(player);
    let mut rebounds = 0;
    let trials = (0..aimed + wild).map_while(|trial| {
        let shot = candidate(settings, table, trial < aimed, rng).filter(|_| rebounds < MOST_REBOUNDS)?;
        Some((shot, remaining(settings, &table.after(settings, shot, &mut |_| rebounds += 1), 1 - table.side())))
    });
    let (best, _) = trials.min_by_key(|trial| trial.1)?;
    Some(Shot { angle: best.angle.turned(spread(rng, wobble)), ..best })
}
