//! The integer 3×3 convolution, three times over. Sums wrap and results saturate in the same way
//! on each path, so they agree on any weights.

use super::shape::{CHANNELS, KERNEL, Sheet, WEIGHT_BITS};

/// The inputs under one row of a kernel, which lie side by side.
const RUN: usize = 3 * CHANNELS;

pub(super) struct Layer {
    /// By row, pair of inputs, output and member of the pair: the order of a pairwise multiply-add.
    weights: Box<[i16; KERNEL]>,
    /// Scaled like a sum, with the half that rounds it.
    bias: [i32; CHANNELS],
}

impl Layer {
    pub fn new(kernel: &[i16], bias: &[i16]) -> Self {
        let mut weights = Box::new([0; KERNEL]);
        for (index, weight) in kernel.iter().enumerate() {
            let (input, output) = (index / CHANNELS, index % CHANNELS);
            weights[(input / 2 * CHANNELS + output) * 2 + input % 2] = *weight;
        }
        Self {
            weights,
            bias: std::array::from_fn(|at| (i32::from(bias[at]) << WEIGHT_BITS) + (1 << (WEIGHT_BITS - 1))),
        }
    }

    /// Convolves and rectifies on the fastest path that this host has.
    pub fn apply(&self, sheet: Sheet, input: &[i16], output: &mut [i16]) {
        assert!(input.len() >= sheet.length() && output.len() >= sheet.length());
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2, and both slices hold a whole sheet.
            return unsafe { self.avx2(sheet, input, output) };
        }
        #[cfg(target_arch = "wasm32")]
        // SAFETY: both slices hold a whole sheet.
        unsafe {
            self.simd128(sheet, input, output);
        }
        #[cfg(not(target_arch = "wasm32"))]
        self.portable(sheet, input, output);
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn portable(&self, sheet: Sheet, input: &[i16], output: &mut [i16]) {
        for at in (0..sheet.0).flat_map(|row| (0..sheet.0).map(move |column| sheet.at(column, row))) {
            let mut sums = self.bias;
            for (row, weights) in self.weights.chunks_exact(RUN * CHANNELS).enumerate() {
                let run = &input[at + row * sheet.pitch() - sheet.pitch() - CHANNELS..][..RUN];
                for (pair, weights) in run.chunks_exact(2).zip(weights.chunks_exact(2 * CHANNELS)) {
                    for (sum, weights) in sums.iter_mut().zip(weights.chunks_exact(2)) {
                        let product = |member: usize| i32::from(pair[member]) * i32::from(weights[member]);
                        *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
                    }
                }
            }
            for (value, sum) in output[at..].iter_mut().zip(sums) {
                *value = (sum >> WEIGHT_BITS).clamp(0, i16::MAX.into()) as i16;
            }
        }
    }

    /// Works on three points and all outputs at a time, which fills the sixteen registers.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    unsafe fn avx2(&self, sheet: Sheet, input: &[i16], output: &mut [i16]) {
        use std::arch::x86_64::*;
        let pitch = sheet.pitch();
        for (column, row) in (0..sheet.0).flat_map(|row| (0..sheet.0).step_by(3).map(move |column| (column, row))) {
            let at = sheet.at(column, row);
            // SAFETY: a sheet has a border and slack for two more points, and the weights are read once through.
            unsafe {
                let bias = self.bias.as_ptr().cast::<[__m256i; 4]>().read_unaligned();
                let (mut first, mut second, mut third) = (bias, bias, bias);
                let mut weights = self.weights.as_ptr().cast::<__m256i>();
                for line in 0..3 {
                    let mut pairs = input.as_ptr().add(at + line * pitch - pitch - CHANNELS).cast::<i32>();
                    for _ in 0..RUN / 2 {
                        let left = _mm256_set1_epi32(pairs.read_unaligned());
                        let middle = _mm256_set1_epi32(pairs.add(CHANNELS / 2).read_unaligned());
                        let right = _mm256_set1_epi32(pairs.add(CHANNELS).read_unaligned());
                        macro_rules! accumulate {
                            ($($part:literal)*) => {$(
                                let weight = weights.add($part).read_unaligned();
                                first[$part] = _mm256_add_epi32(first[$part], _mm256_madd_epi16(left, weight));
                                second[$part] = _mm256_add_epi32(second[$part], _mm256_madd_epi16(middle, weight));
                                third[$part] = _mm256_add_epi32(third[$part], _mm256_madd_epi16(right, weight));
                            )*};
                        }
                        accumulate!(0 1 2 3);
                        (pairs, weights) = (pairs.add(1), weights.add(4));
                    }
                }
                for (point, sums) in [first, second, third].iter().enumerate().take(sheet.0 - column) {
                    for half in 0..2 {
                        let low = _mm256_srai_epi32::<{ WEIGHT_BITS as i32 }>(sums[2 * half]);
                        let high = _mm256_srai_epi32::<{ WEIGHT_BITS as i32 }>(sums[2 * half + 1]);
                        let packed = _mm256_permute4x64_epi64::<0b1101_1000>(_mm256_packs_epi32(low, high));
                        let target = output.as_mut_ptr().add(at + point * CHANNELS + half * 16);
                        _mm256_storeu_si256(target.cast(), _mm256_max_epi16(packed, _mm256_setzero_si256()));
                    }
                }
            }
        }
    }

    /// Works on one point and all outputs at a time, in eight registers.
    #[cfg(target_arch = "wasm32")]
    #[target_feature(enable = "simd128")]
    unsafe fn simd128(&self, sheet: Sheet, input: &[i16], output: &mut [i16]) {
        use std::arch::wasm32::*;
        let pitch = sheet.pitch();
        for at in (0..sheet.0).flat_map(|row| (0..sheet.0).map(move |column| sheet.at(column, row))) {
            // SAFETY: a sheet has a border, and the weights are read once through.
            unsafe {
                let mut sums = self.bias.as_ptr().cast::<[v128; 8]>().read_unaligned();
                let mut weights = self.weights.as_ptr().cast::<v128>();
                for line in 0..3 {
                    let mut pairs = input.as_ptr().add(at + line * pitch - pitch - CHANNELS).cast::<i32>();
                    for _ in 0..RUN / 2 {
                        let pair = i32x4_splat(pairs.read_unaligned());
                        macro_rules! accumulate {
                            ($($part:literal)*) => {$(
                                sums[$part] = i32x4_add(sums[$part], i32x4_dot_i16x8(pair, weights.add($part).read_unaligned()));
                            )*};
                        }
                        accumulate!(0 1 2 3 4 5 6 7);
                        (pairs, weights) = (pairs.add(1), weights.add(8));
                    }
                }
                macro_rules! store {
                    ($($part:literal)*) => {$(
                        let (low, high) = (i32x4_shr(sums[2 * $part], WEIGHT_BITS), i32x4_shr(sums[2 * $part + 1], WEIGHT_BITS));
                        let packed = i16x8_max(i16x8_narrow_i32x4(low, high), i16x8_splat(0));
                        output.as_mut_ptr().add(at + 8 * $part).cast::<v128>().write_unaligned(packed);
                    )*};
                }
                store!(0 1 2 3);
            }
        }
    }
}

/// Adds a run of the stem's weights to a run of activations.
#[inline]
#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub(super) fn add_run(activations: &mut [i16], weights: &[i16]) {
    for (values, weights) in activations.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(weights.as_chunks::<CHANNELS>().0)
    {
        *values = std::array::from_fn(|channel| values[channel].wrapping_add(weights[channel]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn the_fast_path_equals_the_portable_one_even_when_sums_overflow() {
        let mut rng = Rng::new(1, "kernel");
        for (size, shift) in [(5, 0), (9, 6), (13, 4), (19, 7), (8, 0)] {
            let mut noise = |count| (0..count).map(|_| rng.bits() as i16 >> shift).collect::<Vec<_>>();
            let (layer, sheet) = (Layer::new(&noise(KERNEL), &noise(CHANNELS)), Sheet(size));
            let input: Vec<i16> = noise(sheet.length()).iter().map(|value| *value.max(&0)).collect();
            let (mut fast, mut plain) = (vec![0; sheet.length()], vec![0; sheet.length()]);
            layer.apply(sheet, &input, &mut fast);
            layer.portable(sheet, &input, &mut plain);
            assert!(fast == plain && fast.iter().any(|value| *value > 0), "size {size}");
        }
    }
}
