//! Discs on a table, in integers.
//!
//! Within a tick the balls move in straight lines from one contact to the next, each found by
//! solving for its time, so none can pass through another. Friction acts between ticks.

use super::geometry::Vector;

pub(super) const MOST_BALLS: usize = 16;
pub(super) const TICKS_A_SECOND: i64 = 60;
/// Position units in one pixel of the spec.
pub(super) const PIXEL: i64 = 1 << 16;
/// Velocity units in one position unit a tick. Were they no finer, the smallest offset could not bend a path.
pub(super) const FINE: i64 = 1 << 8;
/// In pixels a second: below 2³⁰ velocity units, so that a squared relative speed fits 64 bits.
pub(super) const SPEED_LIMIT: i64 = 3000;
/// The parts of a tick in which the time of a contact is counted.
const SLICES: i64 = 1 << 24;
/// Contacts happen at this gap, which leaves room for rounding.
const SKIN: i64 = 64;
/// A tick ends early after this many rebounds, so that a jammed cluster cannot hang it.
const MOST_REBOUNDS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Body {
    pub at: Vector,
    pub velocity: Vector,
    pub radius: i64,
    pub mass: i64,
    /// False once the ball has left the table.
    pub present: bool,
}

impl Body {
    #[inline(always)]
    pub fn is_moving(&self) -> bool {
        self.velocity.x | self.velocity.y != 0
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let (offset, reach) = (other.at - self.at, self.radius + other.radius);
        self.present && other.present && offset.dot(offset) < reach * reach
    }
}

/// Twice the kinetic energy.
pub(super) fn energy(bodies: &[Body]) -> i128 {
    bodies.iter().map(|body| i128::from(body.mass) * i128::from(body.velocity.dot(body.velocity))).sum()
}

/// A rebound of `ball` from another ball with a higher number, or from a wall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub ball: usize,
    pub other: Option<usize>,
    /// From the middle of `ball` toward what it met.
    pub normal: Vector,
    /// The change in each one's velocity.
    pub kicks: [Vector; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Physics {
    /// The corner of the table.
    pub corner: Vector,
    /// Speed lost in a tick.
    pub friction: i64,
    /// The share of the closing speed that is given back, in permille.
    pub ball_bounce: i64,
    pub wall_bounce: i64,
}

/// The closing speed times the distance, if the pair closes faster than rounding could explain.
fn closing(a: &Body, b: &Body) -> Option<i64> {
    let closing = (b.at - a.at).dot(a.velocity - b.velocity);
    (closing > FINE * (a.radius + b.radius)).then_some(closing)
}

/// The slices until two balls touch, if their paths meet.
fn time_to_touch(a: &Body, b: &Body) -> Option<i64> {
    let closing = i128::from(closing(a, b)?);
    let (offset, velocity, reach) = (b.at - a.at, b.velocity - a.velocity, a.radius + b.radius + SKIN);
    let (speed_squared, excess) = (i128::from(velocity.dot(velocity)), i128::from(offset.dot(offset) - reach * reach));
    let root = (closing * closing - speed_squared * excess.max(0)).checked_isqrt()?;
    i64::try_from((closing - root) * i128::from(FINE * SLICES) / speed_squared).ok()
}

/// The set bits of a mask.
fn members(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

fn pairs(mask: u32) -> impl Iterator<Item = (usize, usize)> {
    members(mask).flat_map(move |a| members(mask >> a >> 1).map(move |beyond| (a, a + 1 + beyond)))
}

impl Physics {
    /// How far the ball's middle may go from the table's.
    #[inline(always)]
    fn room(&self, body: &Body) -> Vector {
        Vector::new(self.corner.x - body.radius, self.corner.y - body.radius)
    }

    /// Whether a ball is on the table and clear of the others.
    pub fn has_room(&self, bodies: &[Body], ball: usize) -> bool {
        self.holds(&bodies[ball])
            && (0..bodies.len()).all(|other| other == ball || !bodies[ball].overlaps(&bodies[other]))
    }

    pub fn holds(&self, body: &Body) -> bool {
        let room = self.room(body);
        body.at.x.abs() <= room.x && body.at.y.abs() <= room.y
    }

    /// Plays one tick and tells `on_hit` of each rebound. Returns whether anything still moves.
    pub fn tick(&self, bodies: &mut [Body], on_hit: &mut dyn FnMut(&Hit, &[Body])) -> bool {
        let mut left = SLICES;
        for _ in 0..MOST_REBOUNDS {
            let (wait, close) = self.next_contact(bodies, left);
            self.glide(bodies, wait, close);
            if wait == left {
                break;
            }
            left -= wait;
            self.rebound(bodies, close, on_hit);
        }
        let mut moving = false;
        for body in bodies.iter_mut().filter(|body| body.is_moving()) {
            let speed = body.velocity.length();
            body.velocity = body.velocity.scaled((speed - self.friction).max(0), speed);
            moving |= body.is_moving();
        }
        moving
    }

    /// The slices until the next contact, at most `left`, and the balls that could touch another within a tick.
    fn next_contact(&self, bodies: &[Body], left: i64) -> (i64, u32) {
        let (mut wait, mut close) = (left, 0);
        for (index, a) in bodies.iter().enumerate() {
            if !a.is_moving() {
                continue;
            }
            let room = self.room(a);
            for (at, speed, room) in [(a.at.x, a.velocity.x, room.x), (a.at.y, a.velocity.y, room.y)] {
                let ahead = (room - at * speed.signum()) * FINE;
                if ahead < speed.abs() {
                    wait = wait.min(ahead * SLICES / speed.abs());
                }
            }
            for (other, b) in bodies.iter().enumerate() {
                let reach = a.radius + b.radius + 2 * SKIN;
                if (b.at.x - a.at.x).abs() > reach + (a.velocity.x.abs() + b.velocity.x.abs()) / FINE
                    || (b.at.y - a.at.y).abs() > reach + (a.velocity.y.abs() + b.velocity.y.abs()) / FINE
                    || !b.present
                    || (other <= index && b.is_moving())
                {
                    continue;
                }
                close |= 1 << index | 1 << other;
                wait = wait.min(time_to_touch(a, b).unwrap_or(left));
            }
        }
        (wait, close)
    }

    fn glide(&self, bodies: &mut [Body], slices: i64, close: u32) {
        let mut before = [Vector::ZERO; MOST_BALLS];
        for (body, before) in bodies.iter_mut().zip(&mut before) {
            *before = body.at;
            if body.is_moving() {
                let (to, room) = (body.at + body.velocity.scaled(slices, FINE * SLICES), self.room(body));
                body.at = Vector::new(to.x.clamp(-room.x, room.x), to.y.clamp(-room.y, room.y));
            }
        }
        // Rounding could wear through the skin of two balls that slide side by side. They wait instead.
        loop {
            let overlapping = pairs(close).filter(|(a, b)| bodies[*a].overlaps(&bodies[*b]));
            match overlapping.fold(0, |mask, (a, b)| mask | 1 << a | 1 << b) {
                0 => break,
                mask => members(mask).for_each(|ball| bodies[ball].at = before[ball]),
            }
        }
    }

    /// Visits each contact that is closing, with its closing speed times the length of its normal.
    fn contacts(&self, bodies: &[Body], close: u32, visit: &mut dyn FnMut(usize, Option<usize>, Vector, i64)) {
        for (ball, body) in bodies.iter().enumerate() {
            let (room, Vector { x, y }) = (self.room(body), body.velocity);
            for (normal, room) in [(Vector::new(x.signum(), 0), room.x), (Vector::new(0, y.signum()), room.y)] {
                if normal != Vector::ZERO && room - body.at.dot(normal) <= SKIN {
                    visit(ball, None, normal, body.velocity.dot(normal));
                }
            }
        }
        for (ball, other) in pairs(close) {
            let (a, b) = (&bodies[ball], &bodies[other]);
            let (normal, reach) = (b.at - a.at, a.radius + b.radius + 2 * SKIN);
            if let Some(closing) = closing(a, b).filter(|_| normal.dot(normal) <= reach * reach) {
                visit(ball, Some(other), normal, closing);
            }
        }
    }

    /// Resolves all contacts at once from the same velocities, so that the order of the balls cannot
    /// matter. A ball's mass is split among its contacts, which keeps their sum from adding energy.
    fn rebound(&self, bodies: &mut [Body], close: u32, on_hit: &mut dyn FnMut(&Hit, &[Body])) {
        let mut before = [Body::default(); MOST_BALLS];
        let before = &mut before[..bodies.len()];
        before.copy_from_slice(bodies);
        let mut shares = [0; MOST_BALLS];
        self.contacts(before, close, &mut |ball, other, _, _| {
            [ball].into_iter().chain(other).for_each(|ball| shares[ball] += 1);
        });
        self.contacts(before, close, &mut |ball, other, normal, closing| {
            // A wall is a ball beside which this one has no mass.
            let (bounce, own, theirs, their_shares) = match other {
                Some(other) => (self.ball_bounce, before[ball].mass, before[other].mass, shares[other]),
                None => (self.wall_bounce, 0, 1, 0),
            };
            let divisor =
                i128::from(normal.dot(normal)) * i128::from(1000 * (shares[ball] * theirs + their_shares * own));
            let kick = |mass: i64| {
                let part =
                    |along: i64| (i128::from(closing) * i128::from(along * mass * (1000 + bounce)) / divisor) as i64;
                Vector::new(part(normal.x), part(normal.y))
            };
            let hit = Hit { ball, other, normal, kicks: [kick(-theirs), kick(own)] };
            for (ball, kick) in [ball].into_iter().chain(other).zip(hit.kicks) {
                bodies[ball].velocity = bodies[ball].velocity + kick;
            }
            on_hit(&hit, before);
        });
        // Rounding can still add a few units to a nearly elastic rebound.
        while energy(bodies) > energy(before) {
            for (body, _) in bodies.iter_mut().zip(shares).filter(|(_, shares)| *shares > 0) {
                body.velocity = body.velocity - Vector::new(body.velocity.x.signum(), body.velocity.y.signum());
            }
        }
    }
}
