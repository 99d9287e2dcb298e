#!/usr/bin/env bash
# Installs whatever is missing. `setup.sh build` stops at what the pages need, and `setup.sh book` at what the book needs.
set -euo pipefail
cd "$(dirname "$0")/.."

have() { command -v "$1" > /dev/null; }

if ! have cargo; then
  echo "Install Rust first: https://rustup.rs" >&2
  exit 1
fi
[ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] || rustup target add wasm32-unknown-unknown
[ "${1:-}" != build ] || exit 0

# mdBook builds the sample book. A ready build saves minutes of compiling.
if ! have mdbook && [ ! -x target/tools/bin/mdbook ]; then
  { have micromamba && micromamba create --yes --quiet --prefix "$PWD/target/tools" --channel conda-forge 'mdbook=0.5'; } ||
    cargo install mdbook --version '^0.5' --locked --debug --root target/tools
fi
[ "${1:-}" != book ] || exit 0

cargo fmt --version > /dev/null 2>&1 && cargo clippy --version > /dev/null 2>&1 || rustup component add rustfmt clippy

missing=()
have npm || missing+=(nodejs npm)
[ -n "${CHROMIUM:-}" ] || have chromium || have chromium-browser || have google-chrome || missing+=(chromium)
[ -n "${FIREFOX:-}" ] || have firefox-esr || have firefox || missing+=(firefox-esr)
have WebKitWebDriver || missing+=(webkit2gtk-driver)
have Xvfb || missing+=(xvfb)
python3 -c 'import ensurepip' 2> /dev/null || missing+=(python3 python3-venv)
have gnugo || [ -x /usr/games/gnugo ] || missing+=(gnugo)
[ "$(uname)" != Linux ] || [ -n "$(fc-list :lang=zh 2> /dev/null)" ] || missing+=(fontconfig fonts-noto-cjk)
if [ ${#missing[@]} -gt 0 ]; then
  if ! have apt-get; then
    echo "Install these with your package manager, then run this again: ${missing[*]}" >&2
    exit 1
  fi
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" > /dev/null
fi

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund

if [ ! target/venv/installed -nt pyproject.toml ]; then
  python3 -m venv target/venv
  # Dependency groups need pip 25.1.
  target/venv/bin/pip install --quiet --upgrade pip
  target/venv/bin/pip install --quiet --group test
  touch target/venv/installed
fi
