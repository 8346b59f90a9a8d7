"""Spoilt copies of good bars. They cost nothing, and teach what writers seldom think to write."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from examples import Example, Exchange

# Spoilt bars are easy to tell apart. At full weight they crowd out what is hard.
WEIGHT = 0.25
NONSENSE = {"rating": 0.0, "sense": 0.0, "attack": 0.0, "fresh": 0.0, "answer": 0.0}
MUDDLED = {"rating": 1.5, "sense": 1.0}
BEFORE_A_NOUN = {"a", "an", "the", "your", "my", "of", "that"}
I_AND_YOU = [("i", "you"), ("my", "your"), ("i'm", "you're"), ("i'll", "you'll"), ("mine", "yours")]
OTHER_PERSON = dict(I_AND_YOU) | {you: i for i, you in I_AND_YOU} | {"me": "you"}
FILLER = (
    "yo ,",
    "yeah ,",
    ", um ,",
    ", uh ,",
    ", like ,",
    "really really",
    ", check it ,",
    ", okay ,",
)


class Spoiler:
    def __init__(self, exchanges: list[Exchange], dictionary: list[str], rng: random.Random):
        self.rng, self.dictionary = rng, dictionary
        self.good = [example for exchange in exchanges for example in exchange if is_good(example)]
        self.words: list[str] = []
        self.nouns: list[str] = []
        self.followers: dict[str, list[str]] = defaultdict(list)
        self.by_ending: dict[str, list[str]] = defaultdict(list)
        for example in self.good:
            words = example.bar.split()
            self.words += filter(is_word, words)
            self.nouns += [words[at] for at in nouns(words)]
            for before, word in pairwise(words):
                if len(word) > 3:
                    self.followers[before].append(word)
        for word in sorted(set(self.words)):
            self.by_ending[word[-3:]].append(word)

    def spoil(self, exchanges: list[Exchange]) -> list[Example]:
        """A batch: these exchanges, and new spoilt bars each time."""
        rng = self.rng
        examples = [example for exchange in exchanges for example in exchange]
        good = [[example for example in exchange if is_good(example)] for exchange in exchanges]
        good = [replies for replies in good if replies]
        weights = {
            self.swap_nouns: 2,
            self.swap_words: 3,
            self.scatter_words: 4,
            self.list_words: 3,
            self.shuffle: 1,
            self.pad: 2,
            self.turn_on_self: 3,
        }
        spoilt = [
            way(rng.choice(replies))
            for replies in good
            for way in rng.choices(list(weights), list(weights.values()), k=rng.randint(1, 2))
        ]
        # One batch has a bar both where it belongs and where it does not, so only that can explain it.
        for replies, others in pairwise(good):
            spoilt.append(misplace(rng.choice(replies), others[0]))
            spoilt.append(misplace(rng.choice(others), replies[0]))
            spoilt.append(self.graft(rng.choice(replies), others[0]))
            spoilt.append(self.graft(rng.choice(self.good), replies[0]))
        for example in examples:
            if "performs" in example.labels and rng.random() < 0.3:
                spoilt.append(Example(example.context, rng.choice(self.good).bar, {"performs": 0}))
        return examples + [example for example in spoilt if example]

    def graft(self, example: Example, other: Example) -> Example | None:
        """A joke made for one opponent, given to another with some of that one's words pasted in."""
        rng, words = self.rng, example.bar.split()
        theirs = other.context.split(" : ")[-1].split()
        topics = [theirs[at] for at in nouns(theirs)]
        if not topics or example.context == other.context:
            return None
        own = set(example.context.split())
        echoes = {word: rng.choice(topics) for word in words if word in own and len(word) > 4}
        stop = next((at for at, word in enumerate(words[:9]) if word == "."), None)
        if stop:
            start = rng.choice([0, 0, rng.randrange(len(theirs))])
            quote = [
                OTHER_PERSON.get(w, w)
                for w in theirs[start : start + rng.randint(3, 8)]
                if is_word(w)
            ]
            words[:stop] = rng.choice(
                [quote, quote, ["your", rng.choice(topics)], ["a", rng.choice(topics)]]
            )
        elif not echoes:
            return None
        changed = {"rating": 1 + example.labels["rating"] / 5, "attack": 0.8, "answer": 0.3}
        bar = " ".join(echoes.get(word, word) for word in words)
        return Example(other.context, bar, changed, 2 * WEIGHT)

    def swap_nouns(self, example: Example) -> Example | None:
        """The same sentences about other things, some of them the opponent's own."""
        words, theirs = example.bar.split(), example.context.split()
        theirs = [theirs[at] for at in nouns(theirs)]
        places = nouns(words)
        for at in places:
            is_theirs = theirs and self.rng.random() < 0.35
            words[at] = self.rng.choice(theirs if is_theirs else self.nouns)
        return spoilt_as(example, words, MUDDLED) if len(places) > 3 else None

    def swap_words(self, example: Example) -> Example | None:
        """Every word can follow the one before it, and the opponent's words stay."""
        words, theirs = example.bar.split(), example.context.split()
        swapped = 0
        for at in range(1, len(words)):
            choices = self.followers[words[at - 1]]
            is_loose = len(words[at]) > 3 and words[at] not in theirs
            if is_loose and choices and self.rng.random() < 0.7:
                words[at] = self.rng.choice(choices)
                swapped += 1
        return (
            spoilt_as(example, words, NONSENSE if swapped > 4 else MUDDLED) if swapped > 2 else None
        )

    def scatter_words(self, example: Example) -> Example:
        """Word salad, as a search that changes one word at a time would find it."""
        rng, share = self.rng, self.rng.uniform(0.4, 1)
        pools = [self.words, self.dictionary, self.nouns, example.context.split()]
        weights = [rng.random() for _ in pools]
        words = [
            rng.choice(rng.choices(pools, weights)[0])
            if word != "/" and rng.random() < share
            else word
            for word in example.bar.split()
        ]
        return spoilt_as(example, words, NONSENSE)

    def list_words(self, example: Example) -> Example:
        """Rhymes or keywords with no sentence round them, sometimes after a sound first line."""
        rng = self.rng
        rhymes = self.by_ending[rng.choice(self.nouns)[-3:]] + rng.choices(self.nouns, k=2)
        keywords = [word for word in f"{example.context} {example.bar}".split() if len(word) > 3]
        pool = rng.choice([rhymes, rhymes, keywords + rng.choices(self.nouns, k=8), self.nouns])
        joints = rng.choices(
            [" ", " , ", " , ", " . ", " , a ", " , you ", " and a ", " and your "], k=2
        )

        def line() -> str:
            items = [rng.choice(joints) + rng.choice(pool) for _ in range(rng.randint(4, 8))]
            return rng.choice(["", "", "you ", "you're a "]) + "".join(items).lstrip(" ,.")

        if rng.random() < 0.25:
            return spoilt_as(example, [example.bar.split(" / ")[0], "/", line()], MUDDLED)
        return spoilt_as(example, [line(), "/", line()], NONSENSE)

    def shuffle(self, example: Example) -> Example:
        words = example.bar.split()
        self.rng.shuffle(words)
        return spoilt_as(example, words, NONSENSE)

    def pad(self, example: Example) -> Example:
        """Filler, and phrases said twice."""
        rng, words = self.rng, example.bar.split()
        for _ in range(rng.randint(3, 6)):
            at = rng.randrange(len(words))
            again = [",", *filter(is_word, words[max(at - 2, 0) : at])]
            words[at:at] = rng.choice([again, rng.choice(FILLER).split()])
        return spoilt_as(example, words, {"rating": example.labels["rating"] / 2})

    def turn_on_self(self, example: Example) -> Example | None:
        words = example.bar.split()
        if sum(word in ("your", "you're", "you") for word in words) < 2 or "i" in words:
            return None
        turned = [OTHER_PERSON.get(word, word) for word in words]
        return spoilt_as(example, turned, {"rating": 1, "attack": 0})


def misplace(example: Example, other: Example) -> Example | None:
    """A good answer to one bar, given to another."""
    if example.labels.get("answer", 2) < 2:
        return None
    changed = {"rating": 0.7 + example.labels["rating"] / 5, "attack": 0.7, "answer": 0}
    return Example(other.context, example.bar, example.labels | changed, 2 * WEIGHT)


def spoilt_as(example: Example, words: list[str], labels: dict[str, float]) -> Example:
    return replace(example, bar=" ".join(words), labels=labels, weight=WEIGHT)


def is_good(example: Example) -> bool:
    return example.labels.get("rating", 0) >= 4.5


def is_word(token: str) -> bool:
    return token[0].isalpha()


def nouns(words: list[str]) -> list[int]:
    return [
        at for at in range(1, len(words)) if words[at - 1] in BEFORE_A_NOUN and is_word(words[at])
    ]
