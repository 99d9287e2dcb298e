//! Integer vectors and angles. Every rounding is toward zero, so mirror images stay exact.

use crate::games::chaos::digits;
use std::fmt;
use std::ops::{Add, Sub};

/// A place or a velocity, from the middle of the table; y grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Vector {
    pub x: i64,
    pub y: i64,
}

impl Vector {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` lies clockwise of this.
    pub fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length(self) -> i64 {
        self.dot(self).isqrt()
    }

    #[inline(always)]
    pub fn scaled(self, numerator: i64, denominator: i64) -> Self {
        Self::new(self.x * numerator / denominator, self.y * numerator / denominator)
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// Angles count thousandths of a degree.
pub(super) const DEGREE: i32 = 1000;
const QUARTER: i32 = 90 * DEGREE;
const TURN: i32 = 4 * QUARTER;
const UNIT: i64 = 1 << 30;

/// A direction, clockwise from the x axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Angle(i32);

/// The sine of an angle in the first quadrant, in [`UNIT`]s, by its series.
fn sine(angle: i32) -> i64 {
    const HALF_PI: i64 = 1_686_629_713;
    let x = HALF_PI * i64::from(angle) / i64::from(QUARTER);
    let square = x * x / UNIT;
    let series = [210, 156, 110, 72, 42, 20, 6].iter().fold(UNIT, |sum, divisor| UNIT - square * sum / UNIT / divisor);
    (x * series / UNIT).min(UNIT)
}

impl Angle {
    pub fn new(thousandths: i32) -> Self {
        Self(thousandths.rem_euclid(TURN))
    }

    /// Reads degrees from −360 to 360, with at most three decimals.
    pub fn parse(text: &str) -> Option<Self> {
        let (sign, size) = text.strip_prefix('-').map_or((1, text), |size| (-1, size));
        let (whole, fraction) = digits::split(size).filter(|(whole, fraction)| *whole <= 360 && fraction.len() <= 3)?;
        let size = whole as i32 * DEGREE + format!("{fraction:0<3}").parse::<i32>().ok()?;
        (size <= TURN).then(|| Self::new(sign * size))
    }

    /// The direction of a vector whose parts are below 2³².
    pub fn of(vector: Vector) -> Self {
        let folded = Vector::new(vector.x.abs(), vector.y.abs());
        let (mut low, mut high) = (0, QUARTER);
        while low < high {
            let middle = (low + high) / 2;
            if Self(middle).vector(UNIT).cross(folded) > 0 { low = middle + 1 } else { high = middle }
        }
        let upper = if vector.x < 0 { 2 * QUARTER - low } else { low };
        Self::new(if vector.y < 0 { -upper } else { upper })
    }

    pub fn vector(self, length: i64) -> Vector {
        let (x, y) = (sine(QUARTER - self.0 % QUARTER), sine(self.0 % QUARTER));
        let (x, y) = [(x, y), (-y, x), (-x, -y), (y, -x)][(self.0 / QUARTER) as usize];
        Vector::new(x, y).scaled(length, UNIT)
    }

    pub fn turned(self, thousandths: i32) -> Self {
        Self::new(self.0 + thousandths)
    }

    /// To the nearest tenth of a degree, which is all that a hand or a reader needs.
    pub fn coarse(self) -> Self {
        Self::new((self.0 + 50) / 100 * 100)
    }

    /// The smaller turn between two directions.
    pub fn distance(self, other: Self) -> i32 {
        let turn = (self.0 - other.0).abs();
        turn.min(TURN - turn)
    }
}

impl fmt::Display for Angle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&digits::write(self.0 as u64, 3))
    }
}
