#!/usr/bin/env bash
# Builds the Worker, then runs the end-to-end tests: all of them, or the files given.
source "$(dirname "$0")/setup.sh"
use_browsers
prefer_quick_build
scripts/build.sh

PYTHON_MCP_1="$(python_env mcp 1.30.0)/python"
PYTHON_MCP_2="$(python_env mcp 2.4.1)/python"
SCHEMATHESIS="$(python_env schemathesis 4.32.5)/schemathesis"
export PYTHON_MCP_1 PYTHON_MCP_2 SCHEMATHESIS

[ $# -gt 0 ] || set -- tests/e2e/*.test.ts
# The tests mostly wait on match clocks, so several files share a core well.
exec node --test --test-reporter=spec --test-concurrency=4 --test-timeout=400000 \
  --disable-warning=ExperimentalWarning "$@"
