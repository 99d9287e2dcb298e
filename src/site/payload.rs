//! A page's script and wasm as compact text. `web/unpack.js` reads it back.
//!
//! LZMA is a fifth smaller than the browser's own deflate on wasm, and base 91 a twelfth smaller
//! than base64, which together far outweigh their two kilobytes of decoder.

use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::io::{self, Write};

/// The script's length, the script and the wasm, compressed and encoded.
pub(super) fn pack(script: &str, wasm: &[u8]) -> String {
    let whole = [&(script.len() as u32).to_le_bytes(), script.as_bytes(), wasm].concat();
    base91(&compress(&whole).expect("writing to memory cannot fail"))
}

/// A standard `.lzma` stream. The decoder assumes these context sizes.
fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let options = LzmaOptions { dict_size: 1 << 21, lc: 4, lp: 0, pb: 0, nice_len: 128, ..LzmaOptions::with_preset(9) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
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
