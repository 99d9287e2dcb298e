#!/usr/bin/env bash
# Installs from git (the last commit) and from the crate's archive. Each binary must then build and
# serve a page from a folder of its own. One family keeps this quick; the file list covers the rest.
set -euo pipefail
cd "$(dirname "$0")/.."
root="$PWD"
scratch="$(mktemp -d)"
# Installing shares this build's dependencies, and so replaces its binary.
cp target/debug/ashdeck "$scratch/original"
trap 'mv "$scratch/original" "$root/target/debug/ashdeck"; rm -rf "$scratch"' EXIT
digest="$("$scratch/original" run match3)"

cargo package --quiet --locked --allow-dirty --no-verify --package ashdeck --target-dir "$scratch"
tar -xzf "$scratch"/package/ashdeck-*.crate -C "$scratch"
archive="$(echo "$scratch"/ashdeck-*/)"
git ls-files src web build.rs | while read -r file; do cmp "$file" "$archive$file"; done

try_install() {
  local home="$scratch/$1"
  shift
  cargo install --quiet --locked --debug --config profile.dev.package.ashdeck.opt-level=0 \
    --no-default-features --features pages,match3 --target-dir "$root/target" --root "$home" "$@"
  rm -rf "$archive"
  (cd "$home" && bin/ashdeck build --out site)
  node playwright/verify.mjs --page "$home/site/match3.html" --expect-digest "$digest"
  (cd "$home" && exec bin/ashdeck serve --port 0 > address) &
  local server=$! status=0
  while [ ! -s "$home/address" ] && kill -0 "$server"; do sleep 0.1; done
  node playwright/verify.mjs --page "$(cat "$home/address")match3.html" --expect-digest "$digest" || status=$?
  kill "$server"
  return "$status"
}
try_install from-archive --path "$archive"
try_install from-git --git "file://$root" --rev "$(git rev-parse HEAD)" ashdeck
