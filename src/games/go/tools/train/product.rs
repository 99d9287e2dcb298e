//! The one matrix product that training needs. Its left side may have overlapping rows, so a
//! convolution reads activations where they lie instead of unfolding them.

use crate::games::go::net::shape::CHANNELS;

/// A matrix whose entry (row, k) is `values[row * row_step + k * step]`.
#[derive(Clone, Copy)]
pub(super) struct Strided<'a> {
    pub values: &'a [f32],
    pub row_step: usize,
    pub step: usize,
}

/// `sum += left × right`, where `right` and `sum` have `CHANNELS` columns and `sum` a multiple of three rows.
pub(super) fn add_product(sum: &mut [f32], left: Strided<'_>, right: &[f32]) {
    let (rows, depth) = (sum.len() / CHANNELS, right.len() / CHANNELS);
    assert!(sum.len().is_multiple_of(3 * CHANNELS));
    assert!((rows - 1) * left.row_step + (depth - 1) * left.step < left.values.len());
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        // SAFETY: the processor has both features, and the bounds are checked above.
        return unsafe { fused(sum, left, right) };
    }
    portable(sum, left, right);
}

fn portable(sum: &mut [f32], left: Strided<'_>, right: &[f32]) {
    for (row, totals) in sum.as_chunks_mut::<CHANNELS>().0.iter_mut().enumerate() {
        for (k, terms) in right.as_chunks::<CHANNELS>().0.iter().enumerate() {
            add_scaled(totals, left.values[row * left.row_step + k * left.step], terms);
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma")]
unsafe fn fused(sum: &mut [f32], left: Strided<'_>, right: &[f32]) {
    use std::arch::x86_64::{__m256, _mm256_fmadd_ps, _mm256_set1_ps};
    for (index, tile) in sum.chunks_exact_mut(3 * CHANNELS).enumerate() {
        // SAFETY: a tile is twelve vectors, a row of `right` is four, and the caller has checked `left`.
        unsafe {
            let tile = tile.as_mut_ptr().cast::<[[__m256; 4]; 3]>();
            let [mut first, mut second, mut third] = tile.read_unaligned();
            let mut factors = left.values.as_ptr().add(3 * index * left.row_step);
            for terms in right.chunks_exact(CHANNELS) {
                let top = _mm256_set1_ps(*factors);
                let middle = _mm256_set1_ps(*factors.add(left.row_step));
                let bottom = _mm256_set1_ps(*factors.add(2 * left.row_step));
                macro_rules! accumulate {
                    ($($part:literal)*) => {$(
                        let term = terms.as_ptr().cast::<__m256>().add($part).read_unaligned();
                        first[$part] = _mm256_fmadd_ps(top, term, first[$part]);
                        second[$part] = _mm256_fmadd_ps(middle, term, second[$part]);
                        third[$part] = _mm256_fmadd_ps(bottom, term, third[$part]);
                    )*};
                }
                accumulate!(0 1 2 3);
                factors = factors.wrapping_add(left.step);
            }
            tile.write_unaligned([first, second, third]);
        }
    }
}

#[inline]
pub(super) fn add_scaled(sum: &mut [f32], factor: f32, terms: &[f32]) {
    sum.iter_mut().zip(terms).for_each(|(total, term)| *total += factor * term);
}

/// Floats that start on a cache line; a vector load across two lines costs double.
pub(super) struct Aligned {
    store: Vec<f32>,
    start: usize,
}

impl Aligned {
    pub fn zeros(length: usize) -> Self {
        let mut store = vec![0.0; length + 16];
        let start = store.as_ptr().align_offset(64).min(16);
        store.truncate(start + length);
        Self { store, start }
    }
}

impl std::ops::Deref for Aligned {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.store[self.start..]
    }
}

impl std::ops::DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.store[self.start..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_paths_give_the_same_product() {
        // Small whole numbers are exact with or without a fused multiply-add.
        let values: Vec<f32> = (0..640).map(|at| (at * 7 % 11) as f32 - 5.0).collect();
        let left = Strided { values: &values, row_step: 3, step: 32 };
        let (mut fast, mut plain) = (vec![1.0; 6 * CHANNELS], vec![1.0; 6 * CHANNELS]);
        add_product(&mut fast, left, &values[..10 * CHANNELS]);
        portable(&mut plain, left, &values[..10 * CHANNELS]);
        assert!(fast == plain && fast[0] != 1.0);
    }
}
