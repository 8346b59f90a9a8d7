"""Counts the words that Whisper gets wrong.

Usage: transcribe.py MODEL, with a JSON list of {"file", "text"} on standard input. Each file is at
most 30 s of mono 32-bit floats at 16 kHz. Prints a JSON list of {"heard", "words", "errors"}.
"""

import json
import sys

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor


def edits(said: list[str], heard: list[str]) -> int:
    """The fewest words to add, drop or change."""
    row = list(range(len(heard) + 1))
    for i, word in enumerate(said):
        above, row = row, [i + 1]
        for j, guess in enumerate(heard):
            row.append(min(above[j] + (word != guess), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def main() -> None:
    torch.set_num_threads(1)
    processor = WhisperProcessor.from_pretrained(sys.argv[1])
    model = WhisperForConditionalGeneration.from_pretrained(sys.argv[1], dtype=torch.float32)
    results = []
    for passage in json.load(sys.stdin):
        samples = np.fromfile(passage["file"], dtype=np.float32)
        features = processor(samples, sampling_rate=16_000, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", task="transcribe", max_new_tokens=220)
        heard = processor.batch_decode(tokens, skip_special_tokens=True)[0]
        # Whisper's own rules for case, punctuation, numbers and contractions.
        said, got = (
            processor.tokenizer.normalize(text).split() for text in (passage["text"], heard)
        )
        results.append({"heard": heard, "words": len(said), "errors": edits(said, got)})
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
