#!/usr/bin/env bash
# Builds the pages and the sample book, and serves them. Arguments go to `ashdeck serve`.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
"$root/scripts/setup.sh" book
cargo build --locked --release --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
export PATH="$root/target/release:$root/target/tools/bin:$PATH"
mdbook build "$root/www/book"
exec ashdeck serve --book "$root/www/book/book" "$@"
