#!/usr/bin/env bash
# Builds the Worker into build/, and the site into build/site/.
# With CARGO_PROFILE_RELEASE_LTO=off it also skips wasm-opt, for quick rounds.
source "$(dirname "$0")/setup.sh"
use_rust

options=(--release)
[ "${CARGO_PROFILE_RELEASE_LTO:-}" != off ] || options+=(--no-opt)

# Cargo knows best whether the Rust has changed. This is the build that worker-build would ask of it.
WASM_BINDGEN_USE_JS_SYS=1 cargo build --lib --release --target wasm32-unknown-unknown
wasm="${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/release/pinchline.wasm"
inputs="${options[*]} $(cksum "$wasm" src/edge/*.ts scripts/{build,setup}.sh package-lock.json)"

if [ ! -e build/worker.js ] || [ "$inputs" != "$(cat build/.inputs 2>/dev/null)" ]; then
  rm -f build/.inputs
  WASM_BINDGEN_BIN=wasm-bindgen WASM_OPT_BIN=wasm-opt ESBUILD_BIN=esbuild worker-build "${options[@]}"
  esbuild src/edge/entry.ts --bundle --format=esm --log-level=warning --outfile=build/worker.js \
    '--external:cloudflare:*' '--external:*.wasm'
  echo "$inputs" >build/.inputs
fi

node scripts/build-site.ts
