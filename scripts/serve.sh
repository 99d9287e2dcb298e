#!/usr/bin/env bash
# Builds the pages and serves them. Arguments go to `ashdeck serve`.
set -euo pipefail
root="$(dirname "$0")/.."
"$root/scripts/setup.sh" build
exec cargo run --locked --release --manifest-path "$root/Cargo.toml" -- serve "$@"
