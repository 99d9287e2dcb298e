//! Sizes every swap on a bitboard at once, for runs of three on a board that has none yet.
//!
//! On such a board a moved tile can line up with at most two tiles in each direction, so six
//! comparisons of the whole board with itself decide everything. Counts are bit-sliced: mask `k`
//! holds bit `k` of every swap's count, at the swap's first cell.

use super::mask::Bits;

/// For each neighbour, the cells that have it and share its colour.
pub(super) struct Likeness<M: Bits> {
    pub below: M,
    pub two_below: M,
    pub right: M,
    pub two_right: M,
    pub down_right: M,
    pub up_right: M,
}

/// How many cells each swap would clear. Entries for swaps that do not exist are meaningless.
pub(super) struct Sizes<M: Bits> {
    pub any: M,
    bits: [M; 4],
}

/// What one moved tile clears: 0, or 3 to 7. `ahead` is a pair straight on; each side is the
/// nearer tile's likeness and then the further one's likeness to the nearer.
#[inline(always)]
fn tile<M: Bits>(ahead: M, one: [M; 2], other: [M; 2]) -> Sizes<M> {
    let (one_pair, other_pair, between) = (one[0] & one[1], other[0] & other[1], one[0] & other[0]);
    let crosswise = one_pair | other_pair | between;
    let (any, long) = (crosswise | ahead, between & (one_pair | other_pair));
    let four_in_line = long & (one_pair ^ other_pair);
    let fours = long | crosswise & ahead;
    Sizes { any, bits: [any & !four_in_line, any & !fours | long & ahead, fours, any & !any] }
}

#[inline(always)]
fn sum<M: Bits>(a: &Sizes<M>, b: &Sizes<M>) -> Sizes<M> {
    let ([a0, a1, a2, _], [b0, b1, b2, _]) = (a.bits, b.bits);
    let twos = a0 & b0;
    let fours = a1 & b1 | twos & (a1 ^ b1);
    Sizes { any: a.any | b.any, bits: [a0 ^ b0, a1 ^ b1 ^ twos, a2 ^ b2 ^ fours, a2 & b2 | fours & (a2 ^ b2)] }
}

/// The sizes of the swaps to the right, then of those downward.
#[inline(always)]
pub(super) fn swap_sizes<M: Bits>(likeness: &Likeness<M>, rows: u32) -> [Sizes<M>; 2] {
    let &Likeness { below, two_below, right, two_right, down_right, up_right } = likeness;
    let moves_right =
        tile(two_right & right >> (2 * rows), [up_right, below >> (rows - 2)], [down_right, below >> (rows + 1)]);
    let moves_left =
        tile(two_right << rows & right << (2 * rows), [down_right << 1, below << 2], [up_right >> 1, below >> 1]);
    let moves_down = tile(
        two_below & below >> 2,
        [down_right, right >> (rows + 1)],
        [up_right << (rows - 1), right << (2 * rows - 1)],
    );
    let moves_up =
        tile(two_below << 1 & below << 2, [up_right >> 1, right >> rows], [down_right << rows, right << (2 * rows)]);
    [sum(&moves_right, &moves_left), sum(&moves_down, &moves_up)]
}

/// Narrows the rightward and downward candidates to those that clear the most.
#[inline(always)]
pub(super) fn largest<M: Bits>(candidates: [M; 2], across: &Sizes<M>, down: &Sizes<M>) -> [M; 2] {
    #[inline(always)]
    fn narrow<M: Bits>([first, second]: [M; 2], first_bit: M, second_bit: M) -> [M; 2] {
        let neither = (first & first_bit | second & second_bit).all_if_empty();
        [first & (first_bit | neither), second & (second_bit | neither)]
    }
    let eights = narrow(candidates, across.bits[3], down.bits[3]);
    let fours = narrow(eights, across.bits[2], down.bits[2]);
    narrow(narrow(fours, across.bits[1], down.bits[1]), across.bits[0], down.bits[0])
}
