//! The entry of the small wasm module that unpacks a page. `web/unpack.js` calls it.
#![no_std]

#[path = "../src/site/payload/decode.rs"]
mod decode;
#[path = "../src/site/payload/lanes.rs"]
mod lanes;
#[path = "../src/site/payload/lzma.rs"]
mod lzma;

use core::arch::wasm32;

const PAGE_BYTES: usize = 1 << 16;

#[inline(never)]
fn claim(size: usize) -> &'static mut [u8] {
    let first_page = wasm32::memory_grow(0, size / PAGE_BYTES + 1);
    assert!(first_page != usize::MAX);
    // SAFETY: the pages are new, so nothing else refers to them.
    unsafe { core::slice::from_raw_parts_mut((first_page * PAGE_BYTES) as *mut u8, size) }
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Writes the payload's text.
    fn read(text: *mut u8, size: usize);
    fn deliver(script: *const u8, script_size: usize, wasm: *const u8, wasm_size: usize);
}

#[unsafe(no_mangle)]
extern "C" fn unpack(size: usize) {
    let text = claim(size);
    // SAFETY: the page touches only the ranges that it is given.
    unsafe {
        read(text.as_mut_ptr(), size);
        let (script, wasm) = decode::unpack(text, claim);
        deliver(script.as_ptr(), script.len(), wasm.as_ptr(), wasm.len());
    }
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    wasm32::unreachable()
}
