//! Muon for the 3×3 kernels and Adam for the rest.
//!
//! Muon replaces a kernel's momentum with the nearest orthogonal matrix, so that weak directions
//! learn as fast as strong ones.

use super::model::{initial_weights, is_identity};
use super::product::{Aligned, Strided, add_product};
use crate::games::go::net::shape::{CHANNELS, KERNEL, STEM, Shape};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.99;
/// Draws kernels back toward the identity, which keeps activations inside the quantised range.
const DECAY: f32 = 0.03;

/// Everything that a run needs to go on.
pub(super) struct Learner {
    pub shape: Shape,
    pub weights: Aligned,
    pub momentum: Aligned,
    pub variance: Aligned,
    pub steps: u64,
    /// The examples learned from, and the count at which the run ends.
    pub seen: u64,
    pub until: u64,
}

impl Learner {
    pub fn new(shape: Shape, seed: u32) -> Self {
        let zeros = || Aligned::zeros(shape.weights());
        Self {
            shape,
            weights: initial_weights(shape, seed),
            momentum: zeros(),
            variance: zeros(),
            steps: 0,
            seen: 0,
            until: 0,
        }
    }

    /// The share of the full rate: a short warm-up, a plateau, then a straight line to nothing.
    pub fn schedule(&self) -> f32 {
        let done = self.seen as f32 / self.until as f32;
        ((done + 0.001) / 0.01).min((1.0 - done) / 0.7).min(1.0)
    }

    pub fn step(&mut self, gradient: &[f32], rate: f32) {
        self.steps += 1;
        for (momentum, slope) in self.momentum.iter_mut().zip(gradient) {
            *momentum += (1.0 - MOMENTUM) * (slope - *momentum);
        }
        let shape = self.shape;
        let unbias = |memory: f32| 1.0 - libm::powf(memory, self.steps as f32);
        let (momentum_scale, variance_scale) = (unbias(MOMENTUM), unbias(VARIANCE_MEMORY));
        let biases = shape.layers().flat_map(|layer| shape.bias(layer));
        for at in (0..STEM).chain(biases).chain(shape.policy().start..shape.weights()) {
            self.variance[at] += (1.0 - VARIANCE_MEMORY) * (gradient[at] * gradient[at] - self.variance[at]);
            let spread = (self.variance[at] / variance_scale).sqrt() + 1e-6;
            let rate = if at < STEM { rate } else { rate / 4.0 };
            self.weights[at] -= rate * self.momentum[at] / momentum_scale / spread;
        }
        for kernel in shape.layers().map(|layer| shape.kernel(layer)) {
            let ahead = kernel.clone().map(|at| MOMENTUM * self.momentum[at] + (1.0 - MOMENTUM) * gradient[at]);
            let direction = orthogonalise(ahead.collect());
            for (index, (weight, change)) in self.weights[kernel].iter_mut().zip(direction).enumerate() {
                *weight -= rate * (change + DECAY * (*weight - f32::from(is_identity(index))));
            }
        }
    }
}

/// Five Newton–Schulz steps, X ← X (a + b G + c G²) with G = XᵀX, bring every singular value near 1.
fn orthogonalise(mut matrix: Vec<f32>) -> Vec<f32> {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    // Products come three rows at a time, so the square ones have a row to spare.
    const SQUARE: usize = CHANNELS * CHANNELS;
    let norm = matrix.iter().map(|value| value * value).sum::<f32>().sqrt() + 1e-12;
    matrix.iter_mut().for_each(|value| *value /= norm);
    for _ in 0..5 {
        let (mut gram, mut factor) = ([0.0; SQUARE + CHANNELS], [0.0; SQUARE + CHANNELS]);
        matrix.push(0.0);
        add_product(&mut gram, Strided { values: &matrix, row_step: 1, step: CHANNELS }, &matrix[..KERNEL]);
        add_product(&mut factor, Strided { values: &gram, row_step: CHANNELS, step: 1 }, &gram[..SQUARE]);
        for (at, value) in factor.iter_mut().enumerate() {
            let [a, b, c] = COEFFICIENTS;
            *value = a * f32::from(at / CHANNELS == at % CHANNELS) + b * gram[at] + c * *value;
        }
        let mut next = vec![0.0; KERNEL];
        add_product(&mut next, Strided { values: &matrix, row_step: CHANNELS, step: 1 }, &factor[..SQUARE]);
        matrix = next;
    }
    matrix
}
