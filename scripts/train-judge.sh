#!/usr/bin/env bash
# Trains the judge's model on training/bars, writes data/judge/model.onnx, and measures it.
source "$(dirname "$0")/setup.sh"
use_rust
use_torch

lab() { cargo run --quiet --locked --all-features --bin pinchline-lab -- "$@"; }

lab passages training/bars/*.jsonl | "$TORCH_PYTHON" training/train.py data/judge/model.onnx
lab judge training/validation.jsonl
lab judge training/pairs.jsonl
