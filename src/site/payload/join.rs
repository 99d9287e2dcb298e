//! Puts a wasm module back together from its [lanes](super::lanes).

use super::lanes::*;

/// Fills `wasm`. `sorted` is the lanes end to end, then where each starts.
pub fn join(sorted: &[u8], wasm: &mut [u8]) {
    let starts = sorted[sorted.len() - 4 * LANES..].as_chunks().0;
    let cursors: [usize; LANES] = core::array::from_fn(|lane| u32::from_le_bytes(starts[lane]) as usize);
    let end = |lane: Lane| cursors[lane as usize + 1];
    let mut joiner = Joiner { sorted, cursors, wasm, written: 0, locals: Locals::new(), frame: 0 };
    joiner.copy(Lane::Before, end(Lane::Before) - cursors[Lane::Before as usize]);
    while joiner.cursors[Lane::Instructions as usize] < end(Lane::Instructions) {
        joiner.instruction();
    }
    joiner.copy(Lane::After, joiner.wasm.len() - joiner.written);
}

struct Joiner<'a> {
    sorted: &'a [u8],
    /// How far each lane has been read.
    cursors: [usize; LANES],
    wasm: &'a mut [u8],
    written: usize,
    locals: Locals,
    frame: u8,
}

impl Joiner<'_> {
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
