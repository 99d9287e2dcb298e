//! Reads a payload back: base 91, then LZMA, then the lanes. `web/unpacker.rs` compiles it to wasm.

use super::lanes::*;
use super::lzma;

/// The script and the wasm. `claim` hands out memory.
pub fn unpack(text: &mut [u8], claim: impl Fn(usize) -> &'static mut [u8]) -> (&'static [u8], &'static [u8]) {
    from_base91(text);
    let (header, stream) = text.split_at(4 * (LANES + 1));
    let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]) as usize;
    let sorted = claim(word(LANES - 1));
    lzma::decompress(stream, sorted);
    let cursors = core::array::from_fn(|lane| lane.checked_sub(1).map_or(0, word));
    let mut joiner = Joiner { sorted, cursors, wasm: claim(word(LANES)), written: 0, locals: Locals::new(), frame: 0 };
    joiner.copy(Lane::Before, word(Lane::Before as usize) - cursors[Lane::Before as usize]);
    while joiner.cursors[Lane::Instructions as usize] < word(Lane::Instructions as usize) {
        joiner.instruction();
    }
    joiner.copy(Lane::After, joiner.wasm.len() - joiner.written);
    (&joiner.sorted[..word(Lane::Script as usize)], joiner.wasm)
}

/// In place, since the bytes are fewer than the characters.
fn from_base91(text: &mut [u8]) {
    let digit = |letter: u8| u32::from(letter - b'#' - u8::from(letter > b'<'));
    let (mut size, mut bits, mut count) = (0, 0, 0);
    for pair in 0..text.len() / 2 {
        bits |= (digit(text[2 * pair]) + 91 * digit(text[2 * pair + 1])) << count;
        count += 13;
        while count >= 8 {
            text[size] = bits as u8;
            (size, bits, count) = (size + 1, bits >> 8, count - 8);
        }
    }
}

struct Joiner {
    /// The lanes, end to end, and how far each has been read.
    sorted: &'static [u8],
    cursors: [usize; LANES],
    wasm: &'static mut [u8],
    written: usize,
    locals: Locals,
    frame: u8,
}

impl Joiner {
    /// Not inlined, for the reason given at `Lzma::packet`.
    #[inline(never)]
    fn instruction(&mut self) {
        match self.next(Lane::Instructions) {
            LITERAL => self.copy(Lane::Instructions, 1),
            FUNCTION => {
                self.locals = Locals::new();
                self.copy_number(Lane::Heads);
                let groups = self.copy_number(Lane::Heads);
                self.copy(Lane::Heads, 2 * groups);
            }
            NEW_FRAME => {
                self.frame = self.next(Lane::Writes);
                [I32_SUB, LOCAL_TEE, self.frame].into_iter().for_each(|byte| self.put(byte));
            }
            token @ (FRAME | AGAIN) => {
                self.put(LOCAL_GET);
                self.put(if token == FRAME { self.frame } else { self.locals.0[0] });
            }
            token @ (ADD | ADDRESS) => {
                self.put(I32_CONST);
                self.copy_number(if token == ADD { Lane::Addends } else { Lane::Addresses });
                if token == ADD {
                    self.put(I32_ADD);
                }
            }
            opcode => {
                self.put(opcode);
                self.operand(operand_of(opcode));
            }
        }
    }

    fn operand(&mut self, operand: Operand) {
        match operand {
            Operand::Bytes(count) => self.copy(Lane::Instructions, count),
            Operand::Number => _ = self.copy_number(Lane::Instructions),
            Operand::Local(lane) => {
                let rank = self.next(lane);
                let local = self.locals.touch(rank);
                self.put(local);
            }
            Operand::Memory { alignment } => {
                self.put(alignment);
                self.copy_number(Lane::Offsets);
            }
        }
    }

    #[inline(never)]
    fn next(&mut self, lane: Lane) -> u8 {
        self.cursors[lane as usize] += 1;
        self.sorted[self.cursors[lane as usize] - 1]
    }

    #[inline(never)]
    fn put(&mut self, byte: u8) {
        self.wasm[self.written] = byte;
        self.written += 1;
    }

    #[inline(never)]
    fn copy(&mut self, lane: Lane, count: usize) {
        for _ in 0..count {
            let byte = self.next(lane);
            self.put(byte);
        }
    }

    /// Copies a LEB128 number, and returns its low bits.
    #[inline(never)]
    fn copy_number(&mut self, lane: Lane) -> usize {
        let byte = self.next(lane);
        self.put(byte);
        if byte < 0x80 { byte.into() } else { usize::from(byte & 0x7f) | self.copy_number(lane) << 7 }
    }
}
