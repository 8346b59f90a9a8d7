#!/usr/bin/env bash
# Installs the benchmarks' own packages, builds the Worker, then runs them: all, or those named.
source "$(dirname "$0")/setup.sh"
use_browsers
(cd bench && use_node_modules)
export PINCHLINE_PROFILE=${PINCHLINE_PROFILE:-release}
# A profile needs the names of functions.
[[ " $* " != *" profile "* ]] || export PINCHLINE_KEEP_NAMES=yes
# Each live match holds open files in workerd, and each of its fighters a socket.
ulimit -n 16384 || echo "pinchline: the larger benchmarks may run out of open files." >&2
# One thread serves every object here, so a disk's flushes would be all that a write measured.
[ ! -w /dev/shm ] || export TMPDIR="${BENCH_STORAGE:-/dev/shm}"
exec scripts/run.sh --disable-warning=ExperimentalWarning bench/main.ts "$@"
