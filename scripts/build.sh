#!/usr/bin/env bash
# Builds the Worker into build/, and the site into build/site/.
# A release build takes minutes after any edit, and one with PINCHLINE_PROFILE=quick takes seconds.
source "$(dirname "$0")/setup.sh"
use_rust
[ "${WRANGLER_COMMAND:-}" != dev ] || prefer_quick_build
profile=${PINCHLINE_PROFILE:-release}
compiled="${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/$profile"

# The type is not in Cargo.toml, as cargo skips link-time optimisation for a crate that has two.
for crate in judge-model pinchline; do
  cargo rustc --locked --package $crate --lib --crate-type cdylib --profile "$profile" --target wasm32-unknown-unknown
done

# Function names are a tenth of the Worker, and a cold start takes longer with every byte.
# Cargo's own `strip` would also take the list of features, and wasm-bindgen would then use none.
strip=
[ "$profile" != release ] || [ -n "${PINCHLINE_KEEP_NAMES:-}" ] || strip=yes

# bind WASM NAME FOLDER [OPTION...]: writes the module to FOLDER, and its JavaScript to build/bindings.
bind() {
  wasm-bindgen "$compiled/$1" --out-name "$2" --out-dir build/bindings --target module --no-typescript \
    --experimental-reset-state-function ${strip:+--remove-name-section} "${@:4}"
  mv "build/bindings/$2_bg.wasm" "$3"
}

# A plain import of a wasm file gives a Worker what `import source` gives elsewhere.
bundle() {
  esbuild "$@" --bundle --format=esm --log-level=warning '--external:cloudflare:*' '--external:*.wasm' |
    sed 's/^import source /import /'
}

inputs="$strip $(cksum "$compiled"/*.wasm src/edge/*.ts web/stage/looks.ts web/art/looks.json scripts/{build,setup}.sh package-lock.json)"
if [ ! -e build/worker.js ] || [ "$inputs" != "$(cat build/.inputs 2>/dev/null)" ]; then
  rm -rf build/.inputs build/bindings build/lazy
  mkdir -p build/lazy
  bind pinchline.wasm index build --force-enable-abort-handler
  bind judge_model.wasm judge-model build/lazy
  bundle src/edge/entry.ts >build/worker.js
  bundle build/bindings/judge-model.js >build/lazy/judge-model.js
  bundle src/edge/sign-in.ts --minify >build/lazy/sign-in.js
  echo "$inputs" >build/.inputs
fi

node scripts/build-site.ts
