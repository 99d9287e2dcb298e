//! What packer and unpacker agree on. A payload's bytes are sorted into lanes of like bytes, and the
//! wasm's commonest idioms become single tokens; its code then compresses a fifth better.

#[derive(Clone, Copy)]
pub enum Lane {
    Script,
    /// The module before its functions, and after them.
    Before,
    After,
    /// Each function's size and the types of its locals.
    Heads,
    /// Opcodes and tokens, with the operands that have no lane of their own.
    Instructions,
    /// Locals that are read and written, by their rank in [`Locals`].
    Reads,
    Writes,
    /// The operands of loads and stores, of `ADD` and of `ADDRESS`.
    Offsets,
    Addends,
    Addresses,
}

pub const LANES: usize = Lane::Addresses as usize + 1;

pub const LOCAL_GET: u8 = 0x20;
pub const LOCAL_TEE: u8 = 0x22;
pub const I32_CONST: u8 = 0x41;
pub const I32_ADD: u8 = 0x6a;
pub const I32_SUB: u8 = 0x6b;

// Tokens are bytes that no opcode uses.
/// The next byte stands for itself. It carries any instruction that has no shorter form.
pub const LITERAL: u8 = 0xe0;
pub const FUNCTION: u8 = 0xe1;
/// The end of a prologue: `i32.sub`, then `local.tee` of the local that will hold the stack frame.
pub const NEW_FRAME: u8 = 0xe2;
/// `local.get` of the stack frame.
pub const FRAME: u8 = 0xe3;
/// `local.get` of the local that was used last.
pub const AGAIN: u8 = 0xe4;
/// `i32.const`, then `i32.add`.
pub const ADD: u8 = 0xe5;
/// `i32.const` of a large number.
pub const ADDRESS: u8 = 0xe6;

/// What follows an opcode.
pub enum Operand {
    Bytes(usize),
    /// A LEB128 number, which stays among the instructions.
    Number,
    Local(Lane),
    /// The usual alignment, which is left out, and an offset.
    Memory {
        alignment: u8,
    },
}

pub fn operand_of(opcode: u8) -> Operand {
    const ALIGNMENTS: [u8; 23] = [2, 3, 2, 3, 0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 2, 3, 2, 3, 0, 1, 0, 1, 2];
    match opcode {
        LOCAL_GET => Operand::Local(Lane::Reads),
        // local.set and local.tee
        0x21 | 0x22 => Operand::Local(Lane::Writes),
        0x28..=0x3e => Operand::Memory { alignment: ALIGNMENTS[usize::from(opcode - 0x28)] },
        // Blocks, branches, calls, globals and whole constants.
        0x02..=0x04 | 0x0c..=0x0e | 0x10 | 0x11 | 0x23..=0x26 | I32_CONST | 0x42 => Operand::Number,
        // f32.const and f64.const
        0x43 => Operand::Bytes(4),
        0x44 => Operand::Bytes(8),
        _ => Operand::Bytes(0),
    }
}

/// A function's locals, the most recently used first. Like code has like ranks, whatever its locals.
pub struct Locals(pub [u8; 256]);

impl Locals {
    pub fn new() -> Self {
        Self(core::array::from_fn(|local| local as u8))
    }

    /// Brings the local of this rank to the front, and returns it.
    pub fn touch(&mut self, rank: u8) -> u8 {
        for place in 0..usize::from(rank) {
            self.0.swap(0, place + 1);
        }
        self.0[0]
    }
}
