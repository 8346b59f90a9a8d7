"""The base model's word pieces, cut down to those that a passage can hold."""

import re

import torch
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.pre_tokenizers import WhitespaceSplit

KEPT = re.compile(r"\[(UNK|CLS|SEP)\]|[,./:]|(##)?([a-z]+|\d{1,3})")
# The base model takes three tokens for "you're". These make it two.
CONTRACTIONS = ("", "s", "t", "re", "m", "ll", "ve", "d")
# As in src/judge/sense/model.rs.
MAX_TOKENS = 128
# A word that this share of bars have counts half as much as a rare one.
COMMON_SHARE = 0.012


class Vocabulary:
    def __init__(self, base_ids: dict[str, int], base_vectors: torch.Tensor, bars: list[str]):
        kept = sorted(filter(KEPT.fullmatch, base_ids), key=base_ids.__getitem__)
        parts = [[token] for token in kept] + [["'", end or "'"] for end in CONTRACTIONS]
        self.tokens = kept + [f"##'{end}" for end in CONTRACTIONS]
        self.vectors = torch.stack(
            [base_vectors[[base_ids[token] for token in part]].mean(0) for part in parts]
        )
        ids = {token: at for at, token in enumerate(self.tokens)}
        self.tokenizer = Tokenizer(WordPiece(ids, unk_token="[UNK]"))
        self.tokenizer.pre_tokenizer = WhitespaceSplit()
        self.separator = ids["[SEP]"]
        uses = torch.tensor([token for bar in bars for token in set(self.context(bar))])
        shares = uses.bincount(minlength=len(ids)) / len(bars)
        # From nearly 0 for "the" to 1 for a word that no bar had.
        self.rarities = COMMON_SHARE / (COMMON_SHARE + shares)
        self.rarities[ids["[UNK]"]] = 0.01

    def bar(self, text: str) -> list[int]:
        return self.tokenizer.encode(text).ids[: MAX_TOKENS - 1] + [self.separator]

    def context(self, text: str) -> list[int]:
        return self.bar(f"[CLS] {text}")
