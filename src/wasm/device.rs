//! Storage, the clock and chance, as the shell hands them in.

use crate::scene::Device;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const DEVICE: &str = "export interface Device {
    read(key: string): string | undefined;
    write(key: string, value: string): boolean;
    seconds(): number;
    zoneOffset(): number;
    random(): number;
}";

#[wasm_bindgen]
extern "C" {
    /// The object made in `web/shell/device.js`.
    #[wasm_bindgen(typescript_type = "Device")]
    pub type Browser;
    #[wasm_bindgen(method)]
    fn read(this: &Browser, key: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    fn write(this: &Browser, key: &str, value: &str) -> bool;
    #[wasm_bindgen(method)]
    fn seconds(this: &Browser) -> f64;
    #[wasm_bindgen(method, js_name = zoneOffset)]
    fn zone_offset(this: &Browser) -> i32;
    #[wasm_bindgen(method)]
    fn random(this: &Browser) -> u32;
}

impl Device for Browser {
    fn load(&self, key: &str) -> Option<String> {
        self.read(key)
    }

    fn store(&mut self, key: &str, value: &str) -> bool {
        self.write(key, value)
    }

    fn clock(&self) -> (i64, i32) {
        (self.seconds() as i64, self.zone_offset())
    }

    fn entropy(&mut self) -> u32 {
        self.random()
    }
}
