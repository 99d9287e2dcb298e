//! The entry of every built-in wasm module. The build compiles it once for each family's feature.

ashdeck::export_catalog!(ashdeck::Catalog::builtin());
