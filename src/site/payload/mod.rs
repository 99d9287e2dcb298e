//! A page's script and wasm as compact text, with the small wasm module that reads them back.
//!
//! `web/unpack.js` reads its words: that unpacker in base64, the codec, four sizes, and the
//! compressed [lanes] in base 91. `web/unpacker.rs` compiles the decoders here into the unpacker.

mod base91;
mod lanes;
mod split;

use base64::prelude::{BASE64_STANDARD, Engine};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::io::{self, Write};

/// LZMA is a seventh smaller than deflate, but the browser inflates many times faster than we can
/// decode. Past this much wasm, LZMA would hold up the first frame by more than 30 ms or so.
const MOST_LZMA_BYTES: usize = 400_000;

pub(super) fn pack(unpacker: &[u8], script: &str, wasm: &[u8]) -> String {
    let sorted = sorted(script, wasm);
    let (codec, stream) = if wasm.len() <= MOST_LZMA_BYTES {
        ("lzma", lzma_of(&sorted).expect("writing to memory cannot fail"))
    } else {
        ("deflate", miniz_oxide::deflate::compress_to_vec_zlib(&sorted, 10))
    };
    let sizes = [stream.len(), sorted.len(), script.len(), wasm.len()].map(|size| size.to_string()).join(" ");
    format!("{} {codec} {sizes} {}", BASE64_STANDARD.encode(unpacker), base91::encode(&stream))
}

/// The lanes end to end, the script first, then where each starts.
fn sorted(script: &str, wasm: &[u8]) -> Vec<u8> {
    let (mut sorted, mut starts) = (Vec::new(), Vec::new());
    for lane in split::split(script, wasm) {
        starts.extend((sorted.len() as u32).to_le_bytes());
        sorted.extend(lane);
    }
    [sorted, starts].concat()
}

/// The decoder assumes these context sizes.
fn lzma_of(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let options = LzmaOptions { dict_size: 1 << 21, lc: 3, lp: 0, pb: 0, nice_len: 128, ..LzmaOptions::with_preset(9) };
    let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, false)?;
    writer.write_all(bytes)?;
    writer.finish()
}
