#!/usr/bin/env bash
# Builds the Worker, then runs a TypeScript file: scripts/run.sh FILE [ARGUMENT...]
source "$(dirname "$0")/setup.sh"
prefer_quick_build
scripts/build.sh
exec node "$@"
