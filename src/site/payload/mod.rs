//! A page's script and wasm as compact text, with the small wasm module that reads them back.
//!
//! The text is that unpacker in base64, a space, and then the rest in base 91: where each of the
//! [lanes] ends, the wasm's size, and the lanes as one LZMA stream. Against the browser's own
//! deflate and base64 this saves a third of a page.

#[cfg(test)]
mod decode;
mod lanes;
#[cfg(test)]
mod lzma;
mod split;

use base64::prelude::{BASE64_STANDARD, Engine};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::io::{self, Write};

pub(super) fn pack(unpacker: &[u8], script: &str, wasm: &[u8]) -> String {
    let (mut packed, mut sorted) = (Vec::new(), Vec::new());
    for lane in split::split(script, wasm) {
        sorted.extend(lane);
        packed.extend((sorted.len() as u32).to_le_bytes());
    }
    packed.extend((wasm.len() as u32).to_le_bytes());
    packed.extend(compress(&sorted).expect("writing to memory cannot fail"));
    format!("{} {}", BASE64_STANDARD.encode(unpacker), base91(&packed))
}

/// The decoder assumes these context sizes.
fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let options = LzmaOptions { dict_size: 1 << 21, lc: 3, lp: 0, pb: 0, nice_len: 128, ..LzmaOptions::with_preset(9) };
    let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, false)?;
    writer.write_all(bytes)?;
    writer.finish()
}

/// Thirteen bits in each two characters from `#` to `~`, leaving out `<`.
fn base91(bytes: &[u8]) -> String {
    let digit = |value: u32| char::from(b'#' + value as u8 + u8::from(b'#' + value as u8 >= b'<'));
    let (mut text, mut bits, mut count) = (String::new(), 0_u32, 0);
    // Two bytes of padding flush the last bits.
    for byte in bytes.iter().chain(&[0, 0]) {
        bits |= u32::from(*byte) << count;
        count += 8;
        if count >= 13 {
            text.extend([(bits & 0x1fff) % 91, (bits & 0x1fff) / 91].map(digit));
            (bits, count) = (bits >> 13, count - 13);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::lanes::{ADD, AGAIN, FRAME, FUNCTION, LITERAL, Lane, NEW_FRAME};
    use super::*;
    use proptest::prelude::*;

    fn round_trip(script: &str, wasm: &[u8]) -> (String, Vec<u8>) {
        let payload = pack(b"\0asm", script, wasm);
        let text = payload.strip_prefix("AGFzbQ== ").unwrap();
        assert!(text.bytes().all(|letter| letter.is_ascii_graphic() && letter != b'<'));
        let (script, wasm) = decode::unpack(&mut text.as_bytes().to_vec(), |size| vec![0; size].leak());
        (String::from_utf8(script.to_vec()).unwrap(), wasm.to_vec())
    }

    /// A module of one function that has no locals, then a data section. The sizes are padded to two bytes.
    fn module_with(code: &[u8]) -> Vec<u8> {
        let size = |bytes: usize| [bytes as u8 | 0x80, (bytes >> 7) as u8];
        let (section, body) = (size(code.len() + 4), size(code.len() + 1));
        [&b"\0asm\x01\0\0\0\x01\x01\0\x0a"[..], &section, &[1], &body, &[0], code, b"\x0b\x01\0"].concat()
    }

    #[test]
    fn idioms_become_tokens_and_operands_go_to_their_lanes() {
        let (frame_in_5, get_5, get_2, add_300) =
            ([0x23, 0, 0x41, 16, 0x6b, 0x22, 5], [0x20, 5], [0x20, 2], [0x41, 0xac, 0x02, 0x6a]);
        let (load_at_8, unaligned_load) = ([0x28, 2, 8], [0x28, 0, 1]);
        let code = [&frame_in_5[..], &get_2, &get_5, &get_2, &add_300, &load_at_8, &unaligned_load].concat();
        let lanes = split::split("", &module_with(&code));
        let lane = |lane: Lane| &lanes[lane as usize][..];
        assert_eq!(
            lane(Lane::Instructions),
            [FUNCTION, 0x23, 0, 0x41, 16, NEW_FRAME, 0x20, FRAME, AGAIN, ADD, 0x28, LITERAL, 0x28, 0, 1]
        );
        assert_eq!([Lane::Writes, Lane::Reads, Lane::Offsets].map(lane), [[5], [2], [8]]);
        assert_eq!(lane(Lane::Addends), [0xac, 0x02]);
    }

    #[test]
    fn a_script_and_every_built_module_come_back() {
        let script = include_str!("../../../web/shell/session.js");
        let empty = module_with(&[]);
        for wasm in crate::site::BUILTIN_MODULES.iter().map(|built| built.1.wasm).chain([&empty[..]]) {
            assert!(round_trip(script, wasm) == (script.to_owned(), wasm.to_vec()));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(64))]

        /// A newer compiler may use instructions that the lanes do not know.
        #[test]
        fn any_code_comes_back(script: String, code in prop::collection::vec(any::<u8>(), 0..600)) {
            let wasm = module_with(&code.repeat(2));
            prop_assert_eq!(round_trip(&script, &wasm), (script, wasm));
        }
    }
}
