#!/usr/bin/env bash
# Runs pinchline-lab, unoptimised.
source "$(dirname "$0")/setup.sh"

# With --examples, cargo picks the same features as for the tests, and so shares their build.
cargo build --quiet --locked --all-features --bins --examples
exec "${CARGO_TARGET_DIR:-target}/debug/pinchline-lab" "$@"
