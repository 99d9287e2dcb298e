//! The entry of the small wasm module that unpacks a page. `web/unpack.js` calls it, and hands each
//! step two separate ranges of the memory that it has added.
#![no_std]

#[path = "../src/site/payload"]
mod payload {
    pub mod base91;
    pub mod join;
    #[expect(dead_code, reason = "the script needs no joining")]
    pub mod lanes;
    pub mod lzma;
}

use core::slice::{from_raw_parts, from_raw_parts_mut};

#[unsafe(no_mangle)]
unsafe extern "C" fn base91(text: *mut u8, size: usize) {
    payload::base91::decode(unsafe { from_raw_parts_mut(text, size) });
}

#[unsafe(no_mangle)]
unsafe extern "C" fn lzma(stream: *const u8, stream_size: usize, sorted: *mut u8, sorted_size: usize) {
    unsafe { payload::lzma::decompress(from_raw_parts(stream, stream_size), from_raw_parts_mut(sorted, sorted_size)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn join(sorted: *const u8, sorted_size: usize, wasm: *mut u8, wasm_size: usize) {
    unsafe { payload::join::join(from_raw_parts(sorted, sorted_size), from_raw_parts_mut(wasm, wasm_size)) }
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
