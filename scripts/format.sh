#!/usr/bin/env bash
# Formats every language in place.
source "$(dirname "$0")/setup.sh"
use_ruff

cargo fmt --all
"$RUFF" format
biome check --write
