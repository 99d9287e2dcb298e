#!/usr/bin/env bash
# Every check, after installing what it needs.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/setup.sh
export PATH="$PWD/target/tools/bin:$PWD/target/venv/bin:$PATH"
# Incremental state costs time and helps only the next edit.
[ -z "${CI:-}" ] || export CARGO_INCREMENTAL=0

step() {
  echo "== [${SECONDS} s] $*"
  "$@"
}
step scripts/lint.sh
# With the tests, so that both commands ask for the same features of each dependency.
step cargo build --locked --workspace --bins --tests
step cargo test --locked --workspace
step target/debug/ashdeck check claims/*.json www/book
step node scripts/spec-reference.mjs --check
step npx playwright test
step scripts/test-python.sh
step scripts/test-install.sh
echo "== [${SECONDS} s] every check passed"
