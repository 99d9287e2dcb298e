//! The network in floats: its forward pass, its loss and its gradient.

use super::product::{Aligned, Strided, add_product, add_scaled};
use crate::Rng;
use crate::games::go::net::features::features;
use crate::games::go::net::shape::*;
use crate::games::go::point::Point;
use crate::games::go::tools::dataset::Example;

/// A game's result says much less about a position than its next move does.
const VALUE_WEIGHT: f32 = 0.3;
/// The inputs under one row of a kernel.
const RUN: usize = 3 * CHANNELS;

/// Whether this entry of a kernel carries a channel straight through.
pub(super) fn is_identity(index: usize) -> bool {
    index / CHANNELS == 4 * CHANNELS + index % CHANNELS
}

/// Each layer starts near the identity, which trains like a residual network and costs nothing in play.
pub(super) fn initial_weights(shape: Shape, seed: u32) -> Aligned {
    let (mut weights, mut rng) = (Aligned::zeros(shape.weights()), Rng::new(seed, "weights"));
    let mut scatter = |part: &mut [f32], width: f32| {
        part.fill_with(|| (rng.below(2001) as f32 / 1000.0 - 1.0) * width);
    };
    scatter(&mut weights[..STEM], 0.15);
    scatter(&mut weights[shape.policy()], 0.2);
    for layer in shape.layers() {
        let kernel = &mut weights[shape.kernel(layer)];
        scatter(kernel, 0.03);
        (0..KERNEL).filter(|index| is_identity(*index)).for_each(|index| kernel[index] += 1.0);
    }
    weights
}

pub(super) fn quantise(shape: Shape, weights: &[f32]) -> Vec<i16> {
    let mut bits = vec![ACTIVATION_BITS; weights.len()];
    for part in shape.layers().map(|layer| shape.kernel(layer)).chain([shape.policy(), shape.value()]) {
        bits[part].fill(WEIGHT_BITS);
    }
    weights.iter().zip(bits).map(|(weight, bits)| (weight * (1 << bits) as f32).round() as i16).collect()
}

/// Each kernel turned half round with inputs and outputs swapped: the convolution that carries errors back.
pub(super) fn reverse_kernels(shape: Shape, weights: &[f32], reversed: &mut [f32]) {
    for start in shape.layers().map(|layer| shape.kernel(layer).start) {
        for index in 0..KERNEL {
            let (tap, input, output) = (index / (CHANNELS * CHANNELS), index / CHANNELS % CHANNELS, index % CHANNELS);
            reversed[start + ((8 - tap) * CHANNELS + output) * CHANNELS + input] = weights[start + index];
        }
    }
}

/// Sums over some examples.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub examples: f64,
    pub hits: f64,
    pub policy_loss: f64,
    /// The weighted loss of the value head.
    pub value_loss: f64,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.examples += other.examples;
        self.hits += other.hits;
        self.policy_loss += other.policy_loss;
        self.value_loss += other.value_loss;
    }
}

/// The buffers for one example at a time.
pub(super) struct Pass {
    shape: Shape,
    sheet: Sheet,
    planes: Vec<(Point, usize)>,
    /// The output of the stem and of each layer.
    activations: Vec<Aligned>,
    errors: [Aligned; 2],
    /// The loss's slope at each legal point's logit.
    policy_slopes: Vec<(Point, f32)>,
    value_slope: f32,
}

impl Pass {
    pub fn new(shape: Shape) -> Self {
        let buffer = || Aligned::zeros(Sheet(19).length());
        Self {
            shape,
            sheet: Sheet(19),
            planes: Vec::new(),
            activations: (0..=shape.0).map(|_| buffer()).collect(),
            errors: [buffer(), buffer()],
            policy_slopes: Vec::new(),
            value_slope: 0.0,
        }
    }

    pub fn forward(&mut self, weights: &[f32], example: &Example) -> Tally {
        let sheet = Sheet(example.board.size().into());
        self.sheet = sheet;
        self.planes.clear();
        features(&example.board, |point, plane| self.planes.push((point, plane)));
        let stem = &mut self.activations[0][..sheet.length()];
        stem.fill(0.0);
        for (run, taps) in self.planes.iter().flat_map(|(point, plane)| sheet.reach(*point, *plane)) {
            add_scaled(&mut stem[run], 1.0, &weights[taps]);
        }
        stem.iter_mut().for_each(|value| *value = value.max(0.0));
        for layer in self.shape.layers() {
            let (below, above) = self.activations.split_at_mut(layer + 1);
            let output = &mut above[0][..sheet.length()];
            let bias = &weights[self.shape.bias(layer)];
            output.chunks_exact_mut(CHANNELS).for_each(|point| point.copy_from_slice(bias));
            convolve(sheet, &below[layer], &weights[self.shape.kernel(layer)], output);
            output.iter_mut().for_each(|value| *value = value.max(0.0));
            clear_border(sheet, output);
        }
        self.judge(weights, example)
    }

    fn judge(&mut self, weights: &[f32], Example { board, played, winner }: &Example) -> Tally {
        let (shape, sheet, top) = (self.shape, self.sheet, &self.activations[usize::from(self.shape.0)]);
        let head =
            |point, weights: &[f32]| top[sheet.point(point)].iter().zip(weights).map(|(a, b)| a * b).sum::<f32>();
        let slopes = &mut self.policy_slopes;
        slopes.clear();
        let legal = board.empties().iter().filter(|point| board.check(**point).is_ok());
        slopes.extend(legal.map(|point| (*point, head(*point, &weights[shape.policy()]))));
        let (favourite, best) = slopes.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        // The floor keeps denormal numbers, which are slow, out of the gradient.
        slopes.iter_mut().for_each(|(_, logit)| *logit = libm::expf((*logit - best).max(-30.0)));
        let total: f32 = slopes.iter().map(|slope| slope.1).sum();
        slopes.iter_mut().for_each(|(point, slope)| *slope = *slope / total - f32::from(point == played));
        let policy_loss = libm::logf(total) + best - head(*played, &weights[shape.policy()]);

        let count: f32 = Point::all(board.size()).map(|point| head(point, &weights[shape.value()])).sum();
        let logit = count / VALUE_DIVISOR as f32 + weights[shape.value_bias()][board.turn as usize];
        let (won, weight) = (f32::from(*winner == Some(board.turn)), VALUE_WEIGHT * f32::from(winner.is_some()));
        self.value_slope = weight * (1.0 / (1.0 + libm::expf(-logit)) - won);
        let value_loss = weight * (logit.max(0.0) - logit * won + libm::log1pf(libm::expf(-logit.abs())));
        Tally {
            examples: 1.0,
            hits: f64::from(favourite == *played),
            policy_loss: policy_loss.into(),
            value_loss: value_loss.into(),
        }
    }

    /// Adds the gradient of the example that [`forward`](Self::forward) has just seen.
    pub fn backward(&mut self, weights: &[f32], reversed: &[f32], example: &Example, gradient: &mut [f32]) {
        let (shape, sheet, top) = (self.shape, self.sheet, &self.activations[usize::from(self.shape.0)]);
        let [mut error, mut below] = self.errors.each_mut().map(|buffer| &mut buffer[..sheet.length()]);
        error.fill(0.0);
        let value_slopes =
            Point::all(sheet.0 as u8).map(|point| (point, self.value_slope / VALUE_DIVISOR as f32, shape.value()));
        let policy_slopes = self.policy_slopes.iter().map(|(point, slope)| (*point, *slope, shape.policy()));
        for (point, slope, head) in value_slopes.chain(policy_slopes) {
            add_scaled(&mut error[sheet.point(point)], slope, &weights[head.clone()]);
            add_scaled(&mut gradient[head], slope, &top[sheet.point(point)]);
        }
        gradient[shape.value_bias()][example.board.turn as usize] += self.value_slope;
        rectify(error, top);
        for layer in shape.layers().rev() {
            let input = &self.activations[layer];
            let bias = &mut gradient[shape.bias(layer)];
            error.chunks_exact(CHANNELS).for_each(|point| add_scaled(bias, 1.0, point));
            add_kernel_gradient(sheet, input, error, &mut gradient[shape.kernel(layer)]);
            below.fill(0.0);
            convolve(sheet, error, &reversed[shape.kernel(layer)], below);
            rectify(below, input);
            std::mem::swap(&mut error, &mut below);
        }
        for (run, taps) in self.planes.iter().flat_map(|(point, plane)| sheet.reach(*point, *plane)) {
            add_scaled(&mut gradient[taps], 1.0, &error[run]);
        }
    }
}

/// The board's points, with the border cells between its rows, in blocks that fit the first-level cache.
fn blocks(sheet: Sheet) -> impl Iterator<Item = std::ops::Range<usize>> {
    const BLOCK: usize = 48 * CHANNELS;
    let start = sheet.at(0, 0);
    let end = start + (sheet.0 * sheet.pitch()).next_multiple_of(RUN);
    (start..end).step_by(BLOCK).map(move |from| from..end.min(from + BLOCK))
}

/// The inputs under one row of the kernel, for the point at `at` and those after it.
fn under(sheet: Sheet, input: &[f32], at: usize, row: usize) -> &[f32] {
    &input[at + row * sheet.pitch() - sheet.pitch() - CHANNELS..]
}

fn convolve(sheet: Sheet, input: &[f32], kernel: &[f32], output: &mut [f32]) {
    for (row, weights) in kernel.chunks_exact(RUN * CHANNELS).enumerate() {
        for block in blocks(sheet) {
            let left = Strided { values: under(sheet, input, block.start, row), row_step: CHANNELS, step: 1 };
            add_product(&mut output[block], left, weights);
        }
    }
}

fn add_kernel_gradient(sheet: Sheet, input: &[f32], error: &[f32], gradient: &mut [f32]) {
    for (row, sums) in gradient.chunks_exact_mut(RUN * CHANNELS).enumerate() {
        for block in blocks(sheet) {
            let left = Strided { values: under(sheet, input, block.start, row), row_step: 1, step: CHANNELS };
            add_product(sums, left, &error[block]);
        }
    }
}

fn clear_border(sheet: Sheet, values: &mut [f32]) {
    values[..sheet.at(0, 0)].fill(0.0);
    values[sheet.at(0, sheet.0)..].fill(0.0);
    (0..sheet.0).for_each(|row| values[sheet.at(sheet.0, row)..][..CHANNELS].fill(0.0));
}

/// No error passes a unit that was off, and the border always is.
fn rectify(error: &mut [f32], activations: &[f32]) {
    error.iter_mut().zip(activations).for_each(|(error, value)| *error = if *value > 0.0 { *error } else { 0.0 });
}
