"""Writes a trained network as ONNX, with 8-bit weights that the Worker widens as it loads them.

The graph is written out step by step. A traced one would carry shape arithmetic, and the
operators for it would have to be compiled into the Worker.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from examples import HALF_RANGES
from network import ECHO_SCALES, ECHO_SHIFTS, HEADS, Layer, Network
from vocabulary import MAX_TOKENS, Vocabulary

# In the order that src/judge/sense/model.rs gives them.
INPUTS = ("context", "context_positions", "bar", "bar_positions")


class Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.widened: dict[nn.Linear, str] = {}

    def op(self, kind: str, *inputs: str, **attributes: float | list[int]) -> str:
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, value: Tensor | np.ndarray) -> str:
        name = f"c{len(self.constants)}"
        array = value.detach().numpy() if isinstance(value, Tensor) else value
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def axis(self, axis: int) -> str:
        return self.constant(np.array([axis]))

    def look_up(self, table: Tensor | np.ndarray, ids: str) -> str:
        return self.op("Gather", self.constant(table), ids)

    def linear(self, states: str, linear: nn.Linear) -> str:
        if linear not in self.widened:
            weights, scales = quantised(linear.weight)
            narrow = self.constant(weights), self.constant(scales[:, 0])
            self.widened[linear] = self.op("DequantizeLinear", *narrow, axis=0)
        # rten copies a product's right side, so the weights go on the left. That saves about 6%.
        product = self.op("MatMul", self.widened[linear], self.op("Transpose", states, perm=[1, 0]))
        return self.op(
            "Add", self.op("Transpose", product, perm=[1, 0]), self.constant(linear.bias)
        )

    def norm(self, states: str, norm: nn.LayerNorm) -> str:
        scale, shift = self.constant(norm.weight), self.constant(norm.bias)
        return self.op("LayerNormalization", states, scale, shift, epsilon=norm.eps)

    def reshape(self, states: str, *shape: int) -> str:
        return self.op("Reshape", states, self.constant(np.array(shape)))

    def echoes(self, context: str, bar: str, their_rarities: str, rarities: str) -> list[str]:
        theirs, own = (
            self.op("Div", words, self.op("ReduceL2", words, self.axis(1)))
            for words in (context, bar)
        )
        theirs = self.op("Transpose", self.op("Mul", theirs, their_rarities), perm=[1, 0])
        nearest = self.op("ReduceMax", self.op("MatMul", own, theirs), self.axis(1))
        each = self.op("Mul", nearest, rarities)
        mean = self.op(
            "Div", *(self.op("ReduceMean", rows, self.axis(0)) for rows in (each, rarities))
        )
        return [
            self.op(
                "Tanh",
                self.op("Add", self.op("Mul", echo, self.constant(scale)), self.constant(shift)),
            )
            for echo, scale, shift in zip((each, mean), ECHO_SCALES, ECHO_SHIFTS, strict=True)
        ]

    def layer(self, states: str, keys: str, values: str, layer: Layer) -> str:
        width = layer.query.out_features

        def heads(rows: str, order: list[int]) -> str:
            return self.op("Transpose", self.reshape(rows, -1, HEADS, width // HEADS), perm=order)

        queries = heads(self.linear(states, layer.query), [1, 0, 2])
        likeness = self.op("MatMul", queries, heads(keys, [1, 2, 0]))
        scale = self.constant(np.array((width // HEADS) ** -0.5, np.float32))
        shares = self.op("Softmax", self.op("Mul", likeness, scale), axis=-1)
        heard = self.op("MatMul", shares, heads(values, [1, 0, 2]))
        heard = self.reshape(self.op("Transpose", heard, perm=[1, 0, 2]), -1, width)
        states = self.norm(self.op("Add", states, self.linear(heard, layer.mix)), layer.mix_norm)
        thought = self.linear(self.op("Gelu", self.linear(states, layer.widen)), layer.narrow)
        return self.norm(self.op("Add", states, thought), layer.norm)


def quantised(rows: Tensor) -> tuple[np.ndarray, np.ndarray]:
    """Bytes, and each row's scale."""
    scales = rows.detach().abs().amax(1, keepdim=True) / 127
    return (rows.detach() / scales).round().numpy().astype(np.int8), scales.numpy()


def export(network: Network, vocabulary: Vocabulary, path: Path) -> None:
    graph = Graph()
    vectors, scales = map(graph.constant, quantised(network.words.weight))

    def look_up_words(ids: str) -> str:
        words = graph.op("Cast", graph.op("Gather", vectors, ids), to=TensorProto.FLOAT)
        return graph.op("Mul", words, graph.op("Gather", scales, ids))

    def embed(words: str, positions: str, side: int) -> str:
        places = network.positions.weight[: MAX_TOKENS * (side + 1)] + network.sides.weight[side]
        return graph.norm(graph.op("Add", words, graph.look_up(places, positions)), network.norm)

    context, bar = look_up_words(INPUTS[0]), look_up_words(INPUTS[2])
    rarities = graph.constant(vocabulary.rarities[:, None])
    echoes = graph.echoes(context, bar, *(graph.op("Gather", rarities, ids) for ids in INPUTS[::2]))
    for echo, vector in zip(echoes, network.echo.weight.T, strict=True):
        bar = graph.op("Add", bar, graph.op("Mul", echo, graph.constant(vector)))
    context, bar = embed(context, INPUTS[1], side=0), embed(bar, INPUTS[3], side=1)
    for depth, layer in enumerate(network.layers):
        theirs = [graph.linear(context, linear) for linear in (layer.key, layer.value)]
        own = [graph.linear(bar, linear) for linear in (layer.key, layer.value)]
        keys, values = (graph.op("Concat", *pair, axis=0) for pair in zip(theirs, own, strict=True))
        bar = graph.layer(bar, keys, values, layer)
        if depth < network.context_layers:
            context = graph.layer(context, theirs[0], theirs[1], layer)

    # The head's outputs run from -1 to 1, and the labels from 0 to twice their half range.
    half = np.array(HALF_RANGES, np.float32)
    pooled = graph.op("ReduceMean", bar, graph.axis(0))
    pooled = graph.op("Concat", pooled, graph.op("Mul", pooled, echoes[1]), axis=1)
    weights = graph.constant(network.head.weight.detach().numpy().T * half)
    shift = graph.constant((network.head.bias.detach().numpy() + 1) * half)
    reading = graph.reshape(graph.op("Add", graph.op("MatMul", pooled, weights), shift), -1)

    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT32, [name.split("_")[0]])
        for name in INPUTS
    ]
    output = helper.make_tensor_value_info(reading, TensorProto.FLOAT, [len(half)])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "judge", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 20)],
    )
    helper.set_model_props(model, {"vocabulary": " ".join(vocabulary.tokens)})
    onnx.checker.check_model(model)
    onnx.save(model, path)
