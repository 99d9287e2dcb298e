#!/usr/bin/env bash
# Formatting, lints and types. `cargo fmt` and `npx prettier --write .` mend the formatting.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo fmt --all --check
# The unpacker is no cargo target.
rustfmt --check --edition 2024 web/unpacker.rs
clippy-driver web/unpacker.rs --edition 2024 --crate-type cdylib --target wasm32-unknown-unknown --emit metadata --out-dir target/unpacker -D warnings
cargo clippy --locked --workspace --all-targets -- -D warnings
cargo clippy --locked --target wasm32-unknown-unknown --no-default-features --features games --lib --example module -- -D warnings
npx prettier --check --log-level warn .
npx oxlint --deny-warnings
npx tsc
