#!/usr/bin/env bash
# fuzz.sh TARGET SECONDS. The crate has no unsafe code to sanitise, so stable Rust will do.
source "$(dirname "$0")/setup.sh"
use_crate cargo-fuzz 0.13.2 cargo-fuzz

mkdir -p "fuzz/corpus/$1"
CARGO_PROFILE_RELEASE_LTO=off cargo fuzz run --sanitizer none --debug-assertions --codegen-units 16 \
  "$1" "fuzz/corpus/$1" "fuzz/seeds/$1" -- -max_total_time="$2" -timeout=5
