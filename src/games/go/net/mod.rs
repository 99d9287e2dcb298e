//! The quantised network: a 5×5 stem, a stack of 3×3 layers, a policy head and a value head.

pub(crate) mod features;
pub(crate) mod file;
mod kernel;
pub(crate) mod shape;

use super::board::Board;
use super::point::{Color, Point};
use kernel::Layer;
use shape::{ACTIVATION_BITS, Shape, Sheet, VALUE_DIVISOR, WEIGHT_BITS};
use std::sync::LazyLock;

/// A probability of 1.
pub(crate) const CERTAIN: u32 = 1 << 16;

pub(crate) struct Net {
    shape: Shape,
    weights: Vec<i16>,
    layers: Vec<Layer>,
}

impl Net {
    pub fn new(shape: Shape, weights: Vec<i16>) -> Self {
        let layers =
            shape.layers().map(|at| Layer::new(&weights[shape.kernel(at)], &weights[shape.bias(at)])).collect();
        Self { shape, weights, layers }
    }

    /// The network that ships with the program; docs/go.md says how it was trained.
    pub fn builtin() -> &'static Self {
        static NET: LazyLock<Net> = LazyLock::new(|| {
            let (shape, weights, _) =
                file::decode(include_bytes!("weights.bin")).expect("the built-in weights are sound");
            Net::new(shape, weights)
        });
        &NET
    }
}

/// Runs a network, and keeps its buffers between positions.
pub(crate) struct Evaluator<'a> {
    net: &'a Net,
    sheet: Sheet,
    top: Vec<i16>,
    spare: Vec<i16>,
}

impl<'a> Evaluator<'a> {
    pub fn new(net: &'a Net) -> Self {
        Self { net, sheet: Sheet(0), top: Vec::new(), spare: Vec::new() }
    }

    /// Looks at a position; the other methods then answer for it.
    pub fn look(&mut self, board: &Board) {
        let sheet = Sheet(board.size().into());
        if sheet != self.sheet {
            (self.sheet, self.top, self.spare) = (sheet, vec![0; sheet.length()], vec![0; sheet.length()]);
        }
        self.top.fill(0);
        features::features(board, |point, plane| {
            for (activations, weights) in sheet.reach(point, plane) {
                kernel::add_run(&mut self.top[activations], &self.net.weights[weights]);
            }
        });
        self.top.iter_mut().for_each(|value| *value = (*value).max(0));
        for layer in &self.net.layers {
            layer.apply(sheet, &self.top, &mut self.spare);
            std::mem::swap(&mut self.top, &mut self.spare);
        }
    }

    fn head(&self, point: Point, weights: &[i16]) -> i32 {
        let terms = self.top[self.sheet.point(point)].iter().zip(weights);
        terms.fold(0_i32, |sum, (value, weight)| sum.wrapping_add(i32::from(*value) * i32::from(*weight)))
            >> WEIGHT_BITS
    }

    /// How much the policy likes a point, as a natural logarithm in units of 2⁻⁹.
    pub fn logit(&self, point: Point) -> i32 {
        self.head(point, &self.net.weights[self.net.shape.policy()])
    }

    /// The chance that the side to move wins, out of [`CERTAIN`].
    pub fn value(&self, turn: Color) -> u32 {
        let Net { shape, weights, .. } = self.net;
        let total: i32 = Point::all(self.sheet.0 as u8).map(|point| self.head(point, &weights[shape.value()])).sum();
        let logit = total / VALUE_DIVISOR + i32::from(weights[shape.value_bias()][turn as usize]);
        let favourite = (u64::from(CERTAIN).pow(2) / u64::from(CERTAIN + decay(logit.unsigned_abs()))) as u32;
        if logit >= 0 { favourite } else { CERTAIN - favourite }
    }

    /// Fills in each move's share of [`CERTAIN`], and sorts the likeliest first.
    pub fn rank(&self, moves: &mut [(Point, u32)]) {
        let offset = |point| (self.logit(point) + (1 << 20)) as u32;
        moves.iter_mut().for_each(|(point, share)| *share = offset(*point));
        moves.sort_by_key(|(point, logit)| (u32::MAX - logit, point.0));
        let best = moves.first().map_or(0, |first| first.1);
        moves.iter_mut().for_each(|(_, share)| *share = decay(best - *share));
        let total: u64 = moves.iter().map(|(_, share)| u64::from(*share)).sum();
        moves.iter_mut().for_each(|(_, share)| *share = (u64::from(*share) * u64::from(CERTAIN) / total) as u32);
    }
}

/// e⁻ˣ out of [`CERTAIN`], for x in units of 2⁻⁹; within 0.4%.
fn decay(x: u32) -> u32 {
    const LOG2_E: u64 = 94_548;
    let halvings = (u64::from(x) * LOG2_E) >> ACTIVATION_BITS;
    let fraction = halvings & 0xffff;
    // A parabola through 2⁻ᶠ at 0, ½ and 1.
    let curve = u64::from(CERTAIN) - ((fraction * (44_012 - ((fraction * 11_244) >> 16))) >> 16);
    (curve >> (halvings >> 16).min(63)) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decay_follows_the_exponential() {
        for (x, exact) in [(0, 65_536), (128, 51_039), (512, 24_109), (1024, 8_869), (2560, 442), (1 << 21, 0)] {
            assert!(decay(x).abs_diff(exact) <= exact / 250 + 1, "{x}: {}", decay(x));
        }
    }

    #[test]
    fn damaged_weights_are_refused() {
        let good = include_bytes!("weights.bin");
        let refusal = |bytes: &[u8]| file::decode(bytes).map(drop).unwrap_err().to_string();
        for (at, words) in [(0, "not a file"), (8, "format"), (10, "damaged"), (14, "damaged"), (9_000, "damaged")] {
            let mut bytes = good.to_vec();
            bytes[at] ^= 2;
            assert!(refusal(&bytes).contains(words), "byte {at}");
        }
        assert!(refusal(&good[..good.len() - 1]).contains("damaged"));
    }
}
