#!/usr/bin/env bash
# Writes the files that come from the Rust types. With --check, fails if any is out of date.
source "$(dirname "$0")/setup.sh"
use_rust
mode=${1:-}

describe() {
  scripts/lab.sh describe "$1"
}

# Standard input is what the file should hold.
keep() {
  local fresh
  fresh=$(cat)
  if [ "$mode" = --check ]; then
    diff -q "$1" - <<<"$fresh" || { echo "$1 is out of date: run npm run generate" >&2; exit 1; }
  else
    echo "$fresh" >"$1"
  fi
}

describe tools | keep docs/tools.md
describe open-tools | keep data/tools/open.json
describe lean-tools | keep data/tools/lean.json
describe signed-in-tools | keep data/tools/signed-in.json
describe openapi | keep data/openapi.json
node scripts/wire-types.ts <data/openapi.json | biome format --stdin-file-path=web/wire.ts | keep web/wire.ts
