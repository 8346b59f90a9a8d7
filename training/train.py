"""Fine-tunes the judge's model and exports it. scripts/train-judge.sh runs this.

Usage: train.py MODEL.onnx < PASSAGES.jsonl
"""

import json
import math
import random
import sys
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional
from transformers import BertModel, BertTokenizer

from examples import HALF_RANGES, LABELS, Example, exchange_of
from export import export
from network import Batch, Network
from spoiler import Spoiler
from vocabulary import Vocabulary

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
# Of its 6 layers and 1,536 wide units. All of them did no better on validation.jsonl.
LAYERS, CONTEXT_LAYERS, WIDE_UNITS = 4, 1, 768
EPOCHS = 2
EXCHANGES_PER_BATCH = 4
LEARNING_RATE = 1.5e-4
# Each layer learns this much more slowly than the one above it.
LAYER_DECAY = 0.8
WARM_UP = 0.06
LABEL_WEIGHTS = torch.tensor([3.0, 0.5, 0.5, 0.5, 0.5, 1.0])
RANKING_WEIGHT = 0.3


def loss_of(outputs: Tensor, examples: list[Example]) -> Tensor:
    """Squared error on the labels that a bar has, and a penalty for two replies in the wrong order."""
    labels = torch.tensor([[e.labels.get(name, math.nan) for name in LABELS] for e in examples])
    labels = labels / torch.tensor(HALF_RANGES) - 1
    errors = (outputs - labels.nan_to_num()).square() * ~labels.isnan() * LABEL_WEIGHTS
    weights = torch.tensor([example.weight for example in examples])
    errors = errors * weights[:, None]
    are_rivals = torch.tensor([[a.context == b.context for b in examples] for a in examples])
    is_better = (
        are_rivals
        & (weights > 0.3)
        & (weights[:, None] > 0.3)
        & (labels[:, None, 0] - labels[:, 0] > 0.3)
    )
    misorder = functional.softplus(-8 * (outputs[:, None, 0] - outputs[:, 0])[is_better])
    return errors.sum() / len(examples) + RANKING_WEIGHT * misorder.sum() / max(len(misorder), 1)


def learning_rate_of(parameter: str) -> float:
    match parameter.split("."):
        case ["head" | "echo", *_]:
            return LEARNING_RATE * 3
        case ["layers", depth, *_]:
            return LEARNING_RATE * LAYER_DECAY ** (LAYERS - 1 - int(depth))
        case _:
            return LEARNING_RATE * LAYER_DECAY**LAYERS


def main() -> None:
    torch.manual_seed(0)
    rng = random.Random(0)
    exchanges = [exchange for line in sys.stdin if (exchange := exchange_of(json.loads(line)))]
    rng.shuffle(exchanges)
    examples = [example for exchange in exchanges for example in exchange]

    base = BertModel.from_pretrained(BASE_MODEL)
    vocabulary = Vocabulary(
        BertTokenizer.from_pretrained(BASE_MODEL).get_vocab(),
        base.embeddings.word_embeddings.weight.detach(),
        [example.bar for example in examples],
    )
    spoiler = Spoiler(exchanges, list(filter(str.isalpha, vocabulary.tokens)), rng)
    network = Network(base, vocabulary, LAYERS, CONTEXT_LAYERS).eval()
    network.prune(Batch(examples[:240], vocabulary), WIDE_UNITS)
    network.train()

    learning = [(name, value) for name, value in network.named_parameters() if value.requires_grad]
    groups = [{"params": [value], "lr": learning_rate_of(name)} for name, value in learning]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    starts = range(0, len(exchanges), EXCHANGES_PER_BATCH)
    steps = EPOCHS * len(starts)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, (steps - step) / (1 - WARM_UP)) / steps
    )
    for epoch in range(EPOCHS):
        rng.shuffle(exchanges)
        total = 0.0
        for start in starts:
            batch = spoiler.spoil(exchanges[start : start + EXCHANGES_PER_BATCH])
            loss = loss_of(network(Batch(batch, vocabulary)), batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / len(starts):.3f}", flush=True)
    export(network.eval(), vocabulary, Path(sys.argv[1]))


if __name__ == "__main__":
    main()
