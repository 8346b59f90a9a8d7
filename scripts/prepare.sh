#!/usr/bin/env bash
# Builds all that the npm package holds. npm runs it for `npm pack` and for an install from git.

# It also runs it after `npm ci`, which is how setup.sh installs the tools.
[ "${npm_command:-}" != ci ] || exit 0
# Standard output is npm's: `npm pack` prints the tarball's name there.
PINCHLINE_PROFILE=${PINCHLINE_PROFILE:-release} exec "$(dirname "$0")/run.sh" scripts/package.ts >&2
