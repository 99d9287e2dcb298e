//! Where each weight and each activation lives. Training and play share both layouts.

use super::features::PLANES;
use crate::games::go::point::Point;
use std::ops::{Range, RangeInclusive};

pub(crate) const CHANNELS: usize = 32;
pub(crate) const LAYERS: RangeInclusive<u8> = 1..=24;
/// The weights of one 3×3 convolution, ordered by row, column, input and output.
pub(crate) const KERNEL: usize = 9 * CHANNELS * CHANNELS;
/// The weights of the first, 5×5 convolution, ordered by plane, row, column and output.
pub(crate) const STEM: usize = PLANES * 25 * CHANNELS;
/// Activations, biases and the stem are in units of 2⁻⁹.
pub(crate) const ACTIVATION_BITS: u32 = 9;
/// Kernels and heads are in units of 2⁻¹².
pub(crate) const WEIGHT_BITS: u32 = 12;
/// The value head adds up a term from each point, like a count of territory, and divides by this.
pub(crate) const VALUE_DIVISOR: i32 = 64;

/// A network with this many 3×3 layers, as ranges of one flat list of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape(pub u8);

impl Shape {
    pub fn layers(self) -> Range<usize> {
        0..self.0.into()
    }

    pub fn kernel(self, layer: usize) -> Range<usize> {
        let start = STEM + layer * (KERNEL + CHANNELS);
        start..start + KERNEL
    }

    pub fn bias(self, layer: usize) -> Range<usize> {
        self.kernel(layer).end..self.kernel(layer + 1).start
    }

    pub fn policy(self) -> Range<usize> {
        let start = self.kernel(self.0.into()).start;
        start..start + CHANNELS
    }

    pub fn value(self) -> Range<usize> {
        self.policy().end..self.policy().end + CHANNELS
    }

    /// One weight for each colour to move, which stands in for komi.
    pub fn value_bias(self) -> Range<usize> {
        self.value().end..self.value().end + 2
    }

    pub fn weights(self) -> usize {
        self.value_bias().end
    }
}

/// The activations of a board of this size: rows of points with a border of zeros, channels last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sheet(pub usize);

impl Sheet {
    /// The distance between rows.
    pub fn pitch(self) -> usize {
        (self.0 + 1) * CHANNELS
    }

    /// Leaves room for kernels that work on three points at a time.
    pub fn length(self) -> usize {
        (self.0 + 2) * self.pitch() + 4 * CHANNELS
    }

    pub fn at(self, column: usize, row: usize) -> usize {
        (row + 1) * self.pitch() + (column + 1) * CHANNELS
    }

    pub fn point(self, point: Point) -> Range<usize> {
        let start = self.at(point.column().into(), point.row().into());
        start..start + CHANNELS
    }

    /// For a plane that is on at one point: each run of activations that it reaches, with its weights.
    #[inline]
    pub fn reach(self, point: Point, plane: usize) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let (column, row) = (usize::from(point.column()), usize::from(point.row()));
        let left = column.saturating_sub(2);
        let length = ((column + 3).min(self.0) - left) * CHANNELS;
        (row.saturating_sub(2)..(row + 3).min(self.0)).map(move |target| {
            let weights = (plane * 25 + (target + 2 - row) * 5 + left + 2 - column) * CHANNELS;
            let start = self.at(left, target);
            (start..start + length, weights..weights + length)
        })
    }
}
