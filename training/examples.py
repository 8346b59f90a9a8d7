"""Labelled bars."""

from dataclasses import dataclass

# In the order of the model's outputs. labels.md defines them.
LABELS = ("rating", "sense", "attack", "fresh", "answer", "performs")
HALF_RANGES = (5.0, 1.5, 1.5, 1.5, 1.5, 1.5)
BLIND_SHARE = 0.7


@dataclass(frozen=True)
class Example:
    context: str
    bar: str
    labels: dict[str, float]
    weight: float = 1


# Replies to one bar. They are trained on together, so that they can be ranked.
Exchange = list[Example]


def exchange_of(replies: list[dict]) -> Exchange:
    """From one line of `pinchline-lab passages`. A declared move is a context of its own."""
    examples = []
    for reply in replies:
        labels = {name: float(reply["labels"][name]) for name in LABELS if name in reply["labels"]}
        if (performs := labels.pop("performs", None)) is not None:
            examples.append(Example(reply["move"], reply["bar"], {"performs": performs}))
        # A writer rates what it meant, and a blind rater what is there.
        if (blind := reply["labels"].get("blind_rating")) is not None:
            labels["rating"] = BLIND_SHARE * blind + (1 - BLIND_SHARE) * labels.get("rating", blind)
        if labels:
            examples.append(Example(reply["context"], reply["bar"], labels))
    return examples
