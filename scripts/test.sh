#!/usr/bin/env bash
# Everything that CI checks, quickest first.
source "$(dirname "$0")/setup.sh"
use_rust
use_ruff
set -x

cargo fmt --check
biome ci --error-on-warnings
tsc --project .
tsc --project src/edge
"$RUFF" format --check
"$RUFF" check
cargo clippy --locked --all-features --all-targets -- -D warnings
cargo clippy --locked --lib --target wasm32-unknown-unknown -- -D warnings
cargo test --locked --all-features
scripts/generate.sh --check
scripts/e2e.sh
