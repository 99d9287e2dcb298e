#!/usr/bin/env bash
# Formatting, lints and types. `cargo fmt`, `ruff format` and `npx prettier --write .` mend the formatting.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo fmt --all --check
cargo clippy --locked --workspace --all-targets --features python -- -D warnings
cargo clippy --locked --target wasm32-unknown-unknown --no-default-features --features games,scripts --lib --example module -- -D warnings
node scripts/bundle.mjs --check
target/venv/bin/ruff format --check --quiet
target/venv/bin/ruff check --quiet
target/venv/bin/mypy
npx prettier --check --log-level warn .
npx oxlint --deny-warnings
# The first clippy has written the kernel's types.
npx tsc
