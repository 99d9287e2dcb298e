//! An LZMA decoder for the one setting that the packer uses.
//!
//! Every page carries this code uncompressed, which rules out a general library. It needs no
//! allocator, and panics on damage.

use core::hint::select_unpredictable;

// Where each of LZMA's adaptive models starts in the one table of odds.
const IS_MATCH: usize = 0;
const IS_REPEAT: usize = 12;
/// Three models: whether a repeat is older than the first, the second and the third recent distance.
const IS_OLDER: usize = 24;
const IS_LONG: usize = 60;
const SLOTS: usize = 72;
const NEAR_BITS: usize = 328;
const LOW_BITS: usize = 456;
const LENGTHS: usize = 472;
const REPEAT_LENGTHS: usize = 746;
const LITERALS: usize = 1020;
const MODELS: usize = 1 << 13;

/// Fills `output` from a headerless stream with lc = 3, lp = 0 and pb = 0.
pub fn decompress(input: &[u8], output: &mut [u8]) {
    let code = u32::from_be_bytes(*input[1..].first_chunk().expect("a whole stream"));
    let coder = Coder { range: u32::MAX, code, place: 5 };
    let mut lzma = Lzma { input, coder, odds: [1024; MODELS], state: 0, recent: [0; 4] };
    let mut size = 0;
    while size < output.len() {
        size = lzma.packet(output, size);
    }
}

#[derive(Clone, Copy)]
struct Coder {
    range: u32,
    code: u32,
    place: usize,
}

impl Coder {
    #[inline(always)]
    fn refill(&mut self, input: &[u8]) {
        if self.range >> 24 == 0 {
            *self = Self {
                range: self.range << 8,
                code: self.code << 8 | u32::from(input[self.place]),
                place: self.place + 1,
            };
        }
    }

    /// Without branches, since well-compressed bits are the ones that cannot be predicted.
    #[inline(always)]
    fn bit(&mut self, input: &[u8], odds: &mut u16) -> usize {
        self.refill(input);
        let bound = (self.range >> 11) * u32::from(*odds);
        let is_one = self.code >= bound;
        self.range = select_unpredictable(is_one, self.range - bound, bound);
        self.code -= select_unpredictable(is_one, bound, 0);
        *odds = select_unpredictable(is_one, *odds - (*odds >> 5), *odds + ((2048 - *odds) >> 5));
        is_one.into()
    }
}

struct Lzma<'a> {
    input: &'a [u8],
    coder: Coder,
    odds: [u16; MODELS],
    /// What the last few packets were; below 7, the last was a literal.
    state: usize,
    recent: [usize; 4],
}

impl Lzma<'_> {
    /// Decodes a literal or a match, and returns the new size. A browser optimises a wasm function
    /// only between calls, so this must not become part of one long loop.
    #[inline(never)]
    fn packet(&mut self, output: &mut [u8], size: usize) -> usize {
        let state = self.state;
        let behind = |distance: usize| output.get(size.wrapping_sub(distance + 1)).map_or(0, |byte| usize::from(*byte));
        if !self.flag(IS_MATCH + state) {
            let (model, guess) = (LITERALS + 768 * (behind(0) >> 5), behind(self.recent[0]));
            output[size] = self.tree(model, 8, guess, if state < 7 { 0 } else { 256 }) as u8;
            self.state = state.saturating_sub(if state < 10 { 3 } else { 6 });
            return size + 1;
        }
        let is_repeat = self.flag(IS_REPEAT + state);
        let age = (0..3).find(|age| is_repeat && !self.flag(IS_OLDER + 12 * age + state)).unwrap_or(3);
        let is_short = age == 0 && !self.flag(IS_LONG + state);
        let count = if is_short { 1 } else { self.length(if is_repeat { REPEAT_LENGTHS } else { LENGTHS }) };
        let distance = if is_repeat { self.recent[age] } else { self.distance(count) };
        self.recent.copy_within(..age, 1);
        self.recent[0] = distance;
        self.state = usize::from(is_repeat) + if state < 7 { 7 + usize::from(is_short) } else { 10 };
        for place in size..size + count {
            output[place] = output[place - distance - 1];
        }
        size + count
    }

    #[inline(never)]
    fn flag(&mut self, model: usize) -> bool {
        self.coder.bit(self.input, &mut self.odds[model % MODELS]) == 1
    }

    /// A number, highest bit first. After a match, a literal is coded against `guess`, the byte that
    /// the match would have gone on with, for as long as `agreeing` stays 256.
    #[inline(never)]
    fn tree(&mut self, model: usize, bits: u32, mut guess: usize, mut agreeing: usize) -> usize {
        let (mut coder, mut node) = (self.coder, 1);
        while node >> bits == 0 {
            guess <<= 1;
            let guessed = guess & agreeing;
            let bit = coder.bit(self.input, &mut self.odds[(model + agreeing + guessed + node) % MODELS]);
            (node, agreeing) = (2 * node + bit, agreeing & (guessed ^ bit.wrapping_sub(1)));
        }
        self.coder = coder;
        node - (1 << bits)
    }

    fn length(&mut self, model: usize) -> usize {
        let (least, bits) = match (0..2).find(|tier| !self.flag(model + tier)) {
            Some(tier) => (2 + 8 * tier, 3),
            None => (18, 8),
        };
        least + self.tree(model + least, bits, 0, 0)
    }

    fn distance(&mut self, count: usize) -> usize {
        let slot = self.tree(SLOTS + 64 * (count - 2).min(3), 6, 0, 0);
        if slot < 4 {
            return slot;
        }
        let bits = slot as u32 / 2 - 1;
        let mut distance = (2 | slot & 1) << bits;
        let (model, low_bits) = if slot < 14 { (NEAR_BITS + distance - slot, bits) } else { (LOW_BITS, 4) };
        // The middle bits of a far distance are stored at even odds.
        for place in (low_bits..bits).rev() {
            self.coder.refill(self.input);
            self.coder.range >>= 1;
            let is_one = self.coder.code >= self.coder.range;
            self.coder.code -= select_unpredictable(is_one, self.coder.range, 0);
            distance += usize::from(is_one) << place;
        }
        // The lowest come last, and lowest first.
        let reversed = self.tree(model, low_bits, 0, 0);
        (0..low_bits).fold(distance, |distance, place| distance + ((reversed >> (low_bits - 1 - place) & 1) << place))
    }
}
