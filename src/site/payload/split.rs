//! Sorts a script and a wasm module into [lanes](super::lanes).

use super::lanes::*;

/// `wasm` must be a well-framed module with a code section. Its functions may hold any bytes.
pub(super) fn split(script: &str, wasm: &[u8]) -> [Vec<u8>; LANES] {
    const HEADER_BYTES: usize = 8;
    const CODE_SECTION: u8 = 10;
    let mut rest = &wasm[HEADER_BYTES..];
    while let (section, size) = (take(&mut rest, 1), take_number(&mut rest))
        && section != [CODE_SECTION]
    {
        take(&mut rest, size);
    }
    let functions = take_number(&mut rest);
    let mut lanes = Lanes::default();
    lanes.put(Lane::Script, script.as_bytes());
    lanes.put(Lane::Before, &wasm[..wasm.len() - rest.len()]);
    for _ in 0..functions {
        let (whole, size) = (rest, take_number(&mut rest));
        let mut body = take(&mut rest, size);
        let groups = take_number(&mut body);
        take(&mut body, 2 * groups);
        lanes.put(Lane::Instructions, &[FUNCTION]);
        lanes.put(Lane::Heads, &whole[..whole.len() - rest.len() - body.len()]);
        lanes.function(body);
    }
    lanes.put(Lane::After, rest);
    lanes.0
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> &'a [u8] {
    bytes.split_off(..count).expect("a well-framed module")
}

fn take_number(bytes: &mut &[u8]) -> usize {
    let (digits, rest) = split_number(bytes).expect("a well-framed module");
    *bytes = rest;
    digits.iter().rev().fold(0, |number, digit| number << 7 | usize::from(digit & 0x7f))
}

/// The bytes of a LEB128 number, and those after it.
fn split_number(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    Some(bytes.split_at(bytes.iter().position(|byte| *byte < 0x80)? + 1))
}

#[derive(Default)]
struct Lanes([Vec<u8>; LANES]);

impl Lanes {
    fn put(&mut self, lane: Lane, bytes: &[u8]) {
        self.0[lane as usize].extend(bytes);
    }

    fn function(&mut self, mut body: &[u8]) {
        const GLOBAL_GET: u8 = 0x23;
        let (mut locals, mut frame, has_prologue) = (Locals::new(), None, body.starts_with(&[GLOBAL_GET]));
        loop {
            let (tokens, rest): (&[u8], _) = match body {
                [] => return,
                [I32_SUB, LOCAL_TEE, local, rest @ ..] if has_prologue && frame.is_none() => {
                    frame = Some(*local);
                    self.put(Lane::Writes, &[*local]);
                    (&[NEW_FRAME], rest)
                }
                [LOCAL_GET, local, rest @ ..] if frame == Some(*local) => (&[FRAME], rest),
                [LOCAL_GET, local, rest @ ..] if locals.0[0] == *local => (&[AGAIN], rest),
                [opcode, after @ ..] => match self.instruction(*opcode, after, &mut locals) {
                    Some(rest) => (&[], rest),
                    None => (&[LITERAL, *opcode], after),
                },
            };
            self.put(Lane::Instructions, tokens);
            body = rest;
        }
    }

    /// Writes one instruction and returns what follows it; `None` if it has no form but `LITERAL`.
    fn instruction<'a>(&mut self, opcode: u8, after: &'a [u8], locals: &mut Locals) -> Option<&'a [u8]> {
        let (token, lane, (operand, rest)) = match operand_of(opcode) {
            _ if (LITERAL..=ADDRESS).contains(&opcode) => return None,
            Operand::Bytes(count) => (opcode, Lane::Instructions, after.split_at_checked(count)?),
            Operand::Memory { alignment } => (opcode, Lane::Offsets, split_number(after.strip_prefix(&[alignment])?)?),
            Operand::Number => match (opcode, split_number(after)?) {
                (I32_CONST, (number, [I32_ADD, rest @ ..])) => (ADD, Lane::Addends, (number, rest)),
                (I32_CONST, (number @ [_, _, _, ..], rest)) => (ADDRESS, Lane::Addresses, (number, rest)),
                (_, parts) => (opcode, Lane::Instructions, parts),
            },
            Operand::Local(lane) => {
                let (&local, rest) = after.split_first()?;
                let rank = locals.0.iter().position(|other| *other == local)? as u8;
                locals.touch(rank);
                self.put(Lane::Instructions, &[opcode]);
                self.put(lane, &[rank]);
                return Some(rest);
            }
        };
        self.put(Lane::Instructions, &[token]);
        self.put(lane, operand);
        Some(rest)
    }
}
