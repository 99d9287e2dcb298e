//! The entry of every built-in wasm module. The build compiles it once for each family's feature.

ashdeck::export_catalog!(ashdeck::Catalog::builtin());

/// Smaller and faster than the standard allocator.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
