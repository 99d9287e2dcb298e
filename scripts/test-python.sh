#!/usr/bin/env bash
# Builds the wheel and tests it. Then installs from git (the last commit), in a fresh environment and an empty folder.
set -euo pipefail
cd "$(dirname "$0")/.."
root="$PWD"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
digest="$(target/debug/ashdeck run match3)"
export PATH="$root/target/venv/bin:$PATH" MPLBACKEND=agg

# This profile shares dependencies with the other tests. Optimising the crate itself takes longer than it saves here.
quick=(--profile dev --config profile.dev.package.ashdeck.opt-level=0)
maturin build --quiet "${quick[@]}" --out "$scratch"
pip install --quiet --force-reinstall --no-deps "$scratch"/ashdeck-*.whl
pytest --quiet -p no:cacheprovider

try_install() {
  local home="$scratch/$1"
  shift
  python3 -m venv "$home/venv"
  CARGO_TARGET_DIR="$root/target" "$home/venv/bin/pip" install --quiet --disable-pip-version-check --no-compile pandas matplotlib "$@"
  (cd "$home" && venv/bin/ashdeck build match3 && venv/bin/python "$root/examples/experiments.py" > output && test -s moves.png)
  node playwright/verify.mjs --page "$home/dist/match3.html" --expect-digest "$digest"
}
try_install from-wheel "$scratch"/ashdeck-*.whl
# Two families keep this quick; the wheel has shown the rest.
MATURIN_PEP517_ARGS="${quick[*]} --no-default-features --features python,ashdeck/pages,ashdeck/match3,ashdeck/combat" \
  try_install from-git "git+file://$root@$(git rev-parse HEAD)"
