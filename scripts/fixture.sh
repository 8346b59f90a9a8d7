#!/usr/bin/env bash
# Writes tests/fixtures/format-N for the current format. docs/development.md says when.
source "$(dirname "$0")/setup.sh"
use_rust
cargo test --locked --all-features --test arena -- --ignored write_this_formats_fixture
