"""A BERT encoder in which the bar attends to its context, but not the context to the bar.

So six replies share one reading of their context in training, and the context can stop at an
early layer, which saves time in play. export.py writes the same steps as ONNX.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import BertModel

from examples import LABELS, Example
from vocabulary import Vocabulary

HEADS = 12
DROPOUT = 0.1
WORD_DROPOUT = 0.05
# They bring the two numbers of `echoes_of` to where tanh tells them apart.
ECHO_SCALES, ECHO_SHIFTS = torch.tensor([2.0, 25.0]), torch.tensor([0.0, -3.75])


@dataclass
class Windows:
    """For each text, its tokens' places in the batch and those that they attend to; -1 pads."""

    queries: Tensor
    keys: Tensor

    @staticmethod
    def of(queries: list[Tensor], keys: list[Tensor]) -> "Windows":
        return Windows(*(pad_sequence(rows, True, -1) for rows in (queries, keys)))


class Batch:
    """The tokens of each distinct context and then of each bar, end to end with no padding."""

    def __init__(self, examples: list[Example], vocabulary: Vocabulary):
        ids: list[int] = []
        positions: list[int] = []

        def add(tokens: list[int], first_position: int) -> Tensor:
            ids.extend(tokens)
            positions.extend(range(first_position, first_position + len(tokens)))
            return torch.arange(len(ids) - len(tokens), len(ids))

        texts = dict.fromkeys(example.context for example in examples)
        contexts = {text: add(vocabulary.context(text), 0) for text in texts}
        self.context_tokens = len(ids)
        before = [contexts[example.context] for example in examples]
        bars = [add(vocabulary.bar(e.bar), len(c)) for e, c in zip(examples, before, strict=True)]
        self.ids, self.positions = torch.tensor(ids), torch.tensor(positions)
        self.contexts = Windows.of(list(contexts.values()), list(contexts.values()))
        self.bars = Windows.of(bars, [torch.cat(pair) for pair in zip(before, bars, strict=True)])


def attend(queries: Tensor, keys: Tensor, values: Tensor, windows: Windows, skipped: int) -> Tensor:
    def heads(rows: Tensor, places: Tensor) -> Tensor:
        picked = rows.index_select(0, places.clamp(min=0).flatten())
        return picked.view(*places.shape, HEADS, -1).transpose(1, 2)

    heard = functional.scaled_dot_product_attention(
        heads(queries, windows.queries - skipped),
        heads(keys, windows.keys),
        heads(values, windows.keys),
        (windows.keys >= 0)[:, None, None],
    )
    is_token = windows.queries.flatten() >= 0
    return heard.transpose(1, 2).flatten(2).flatten(0, 1).index_select(0, is_token.nonzero()[:, 0])


def echoes_of(words: Tensor, rarities: Tensor, batch: Batch) -> Tensor:
    """For each word of a bar, how near it is to a rare word of the context, and the bar's mean of that.

    A network is slow to learn from so few examples whether two texts share a subject.
    """
    queries, keys = batch.bars.queries, batch.bars.keys
    units, is_word = functional.normalize(words), queries >= 0
    theirs = units[keys] * (rarities[keys] * (keys >= 0) * (keys < batch.context_tokens))[..., None]
    weights = rarities[queries] * is_word
    each = (units[queries] @ theirs.mT).amax(2) * weights
    mean = (each.sum(1, True) / weights.sum(1, True)).expand_as(each)
    echoes = (torch.stack([each, mean], 2)[is_word] * ECHO_SCALES + ECHO_SHIFTS).tanh()
    return functional.pad(echoes, (0, 0, batch.context_tokens, 0))


class Layer(nn.Module):
    def __init__(self, base: nn.Module):
        super().__init__()
        attention, mixing = base.attention.self, base.attention.output
        self.query, self.key, self.value = attention.query, attention.key, attention.value
        self.mix, self.mix_norm = mixing.dense, mixing.LayerNorm
        self.widen, self.narrow = base.intermediate.dense, base.output.dense
        self.norm = base.output.LayerNorm

    def forward(self, states: Tensor, skipped: int, windows: list[Windows]) -> Tensor:
        """The first `skipped` states are attended to, and pass through as they are."""
        own = states[skipped:]
        queries, keys, values = self.query(own), self.key(states), self.value(states)

        heard = [attend(queries, keys, values, window, skipped) for window in windows]
        own = self.mix_norm(own + self.drop(self.mix(torch.cat(heard))))
        own = self.norm(own + self.drop(self.narrow(functional.gelu(self.widen(own)))))
        return torch.cat([states[:skipped], own])

    def drop(self, states: Tensor) -> Tensor:
        # Several times quicker on a CPU than torch's own dropout.
        return (
            states * (torch.rand(states.shape) > DROPOUT) / (1 - DROPOUT)
            if self.training
            else states
        )


class Network(nn.Module):
    def __init__(self, base: BertModel, vocabulary: Vocabulary, layers: int, context_layers: int):
        super().__init__()
        embeddings = base.embeddings
        # Word vectors stay as they are, so that words which training never saw keep their place.
        self.words = nn.Embedding.from_pretrained(vocabulary.vectors, freeze=True)
        self.rarities = vocabulary.rarities
        self.positions, self.sides = (
            embeddings.position_embeddings,
            embeddings.token_type_embeddings,
        )
        self.norm = embeddings.LayerNorm
        self.layers = nn.ModuleList(map(Layer, base.encoder.layer[:layers]))
        self.context_layers = context_layers
        self.echo = nn.Linear(2, self.words.embedding_dim, bias=False)
        nn.init.normal_(self.echo.weight, std=0.02)
        self.head = nn.Linear(2 * self.words.embedding_dim, len(LABELS))

    @torch.no_grad()
    def prune(self, sample: Batch, kept: int) -> None:
        """Keeps, of each layer's wide units, those whose output varies most over the sample."""
        for layer in self.layers:
            outputs: list[Tensor] = []
            with layer.narrow.register_forward_pre_hook(
                lambda _, args, to=outputs: to.extend(args)
            ):
                self(sample)
            (output,), widen, narrow = outputs, layer.widen, layer.narrow
            order = (output.std(0) * narrow.weight.norm(dim=0)).argsort(descending=True)
            best, rest = order[:kept], order[kept:]
            narrow.bias += narrow.weight[:, rest] @ output.mean(0)[rest]
            widen.weight, widen.bias = (
                nn.Parameter(widen.weight[best]),
                nn.Parameter(widen.bias[best]),
            )
            narrow.weight = nn.Parameter(narrow.weight[:, best])

    def forward(self, batch: Batch) -> Tensor:
        """Each bar's labels, on a scale from -1 to 1."""
        sides = (torch.arange(len(batch.ids)) >= batch.context_tokens).long()
        words = self.words(batch.ids)
        echoes = echoes_of(words, self.rarities[batch.ids], batch)
        if self.training:
            words = words * (torch.rand(len(words), 1) > WORD_DROPOUT)
        states = self.norm(
            words + self.echo(echoes) + self.positions(batch.positions) + self.sides(sides)
        )
        for depth, layer in enumerate(self.layers):
            if depth < self.context_layers:
                states = layer(states, 0, [batch.contexts, batch.bars])
            else:
                states = layer(states, batch.context_tokens, [batch.bars])
        places = batch.bars.queries
        pooled = (states[places] * (places >= 0)[..., None]).sum(1) / (places >= 0).sum(1, True)
        # Sharing their subject is worth much to a good bar, and nothing to nonsense.
        shared = echoes[places[:, 0], 1:]
        return self.head(torch.cat([pooled, pooled * shared], 1))
