use super::lanes::{ADD, AGAIN, FRAME, FUNCTION, LITERAL, Lane, NEW_FRAME};
use super::*;
use proptest::prelude::*;

/// The unpacker's steps, natively.
fn round_trip(script: &str, wasm: &[u8]) -> (String, Vec<u8>) {
    let original = sorted(script, wasm);
    let mut text = base91::encode(&lzma_of(&original).unwrap()).into_bytes();
    assert!(text.iter().all(|letter| letter.is_ascii_graphic() && *letter != b'<'));
    let (mut sorted, mut wasm) = (vec![0; original.len()], vec![0; wasm.len()]);
    base91::decode(&mut text);
    lzma::decompress(&text, &mut sorted);
    join::join(&sorted, &mut wasm);
    (String::from_utf8(sorted[..script.len()].to_vec()).unwrap(), wasm)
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
