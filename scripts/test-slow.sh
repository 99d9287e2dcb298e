#!/usr/bin/env bash
# The checks that are too slow for scripts/test.sh. Run them before a release.
set -euo pipefail
cd "$(dirname "$0")/.."
# No page is needed, and the work is mostly simulation.
build=(--release --locked --no-default-features --features cli,games)

cargo run "${build[@]}" -- check claims/slow/*.json
# Every ignored test but the one that needs a folder of Go records.
cargo test "${build[@]}" --tests -- --ignored --skip go::tools::records
cargo check --manifest-path fuzz/Cargo.toml
