#!/usr/bin/env bash
# Builds the Worker into build/, and the site into build/site/.
source "$(dirname "$0")/setup.sh"
use_rust

# Cargo knows best whether the Rust has changed. This is the build that worker-build would ask of it.
WASM_BINDGEN_USE_JS_SYS=1 cargo build --lib --release --target wasm32-unknown-unknown
wasm="${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/release/pinchline.wasm"
inputs="$(cksum "$wasm" src/edge/*.ts web/stage/looks.ts web/art/looks.json scripts/{build,setup}.sh package-lock.json)"

if [ ! -e build/worker.js ] || [ "$inputs" != "$(cat build/.inputs 2>/dev/null)" ]; then
  rm -f build/.inputs
  # wasm-opt would add a minute, and makes neither a call nor a cold start measurably faster.
  WASM_BINDGEN_BIN=wasm-bindgen ESBUILD_BIN=esbuild worker-build --release --no-opt
  esbuild src/edge/entry.ts --bundle --format=esm --log-level=warning --outfile=build/worker.js \
    '--external:cloudflare:*' '--external:*.wasm'
  esbuild src/edge/sign-in.ts --bundle --minify --format=esm --log-level=warning --outdir=build/lazy \
    '--external:cloudflare:*'
  echo "$inputs" >build/.inputs
fi

node scripts/build-site.ts
