"""A BERT network's weights as an ONNX graph, so that it needs no torch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from safetensors.numpy import load_file

from semisum.core.arrays import EPSILON, Array
from semisum.core.errors import SemisumError

TOKENS = "input_ids"
LARGEST_WEIGHT = 64  # of 127: with more, x86 processors without VNNI overflow their sums
RUNTIME = "com.microsoft"  # the domain of onnxruntime's own operators
OPERATOR_SETS = {"": 20, RUNTIME: 1}
IR_VERSION = 9


def graph_of(weights: Path, config: Path, in_8_bits: bool = True) -> bytes:
    """It takes the tokens of sentences of one length, and gives a vector for each token."""
    settings = json.loads(config.read_text(encoding="utf-8"))
    if (settings.get("model_type"), settings.get("hidden_act")) != ("bert", "gelu"):
        raise SemisumError("It is no BERT model, so it needs an ONNX file.")
    arrays = {name.removeprefix("bert."): array for name, array in load_file(weights).items()}
    network = _Network(arrays, settings, in_8_bits)
    vectors = network.embed(TOKENS)
    for number in range(settings["num_hidden_layers"]):
        vectors = network.layer(vectors, f"encoder.layer.{number}")
    return network.serialized(vectors)


class _Network:
    """Each method adds some operations, and returns the name of their result."""

    def __init__(self, arrays: dict[str, Array], settings: dict[str, Any], in_8_bits: bool) -> None:
        self._in_8_bits = in_8_bits
        self._arrays = arrays
        self._settings = settings
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def embed(self, tokens: str) -> str:
        table = self._arrays["embeddings.word_embeddings.weight"].astype(np.float16)
        words = self._add("Cast", self._add("Gather", table, tokens), to=onnx.TensorProto.FLOAT)
        first_segment = self._floats("embeddings.token_type_embeddings.weight")[0]
        all_places = self._floats("embeddings.position_embeddings.weight") + first_segment
        length = self._add("Shape", tokens, start=1)
        places = self._add("Slice", all_places, np.zeros(1, dtype=np.int64), length)
        return self._normalized_sum(words, places, "embeddings")

    def layer(self, vectors: str, name: str) -> str:
        roles = ("query", "key", "value")
        parts = [self._linear(vectors, f"{name}.attention.self.{role}") for role in roles]
        heads = self._settings["num_attention_heads"]
        attended = self._add("MultiHeadAttention", *parts, domain=RUNTIME, num_heads=heads)
        attended = self._linear(attended, f"{name}.attention.output.dense")
        vectors = self._normalized_sum(vectors, attended, f"{name}.attention.output")
        hidden = self._add("Gelu", self._linear(vectors, f"{name}.intermediate.dense"))
        change = self._linear(hidden, f"{name}.output.dense")
        return self._normalized_sum(vectors, change, f"{name}.output")

    def serialized(self, result: str) -> bytes:
        value = onnx.helper.make_tensor_value_info
        inputs = [value(TOKENS, onnx.TensorProto.INT64, ["sentences", "length"])]
        outputs = [value(result, onnx.TensorProto.FLOAT, None)]
        graph = onnx.helper.make_graph(self._nodes, "bert", inputs, outputs, self._constants)
        sets = [onnx.helper.make_opsetid(*entry) for entry in OPERATOR_SETS.items()]
        model = onnx.helper.make_model(graph, opset_imports=sets, ir_version=IR_VERSION)
        return bytes(model.SerializeToString())

    def _linear(self, vectors: str, name: str) -> str:
        weights = self._floats(f"{name}.weight").T
        bias = self._floats(f"{name}.bias")
        if not self._in_8_bits:
            return self._add("Add", self._add("MatMul", vectors, weights), bias)
        scales = np.abs(weights).max(axis=0) / LARGEST_WEIGHT + EPSILON
        rounded = np.round(weights / scales).astype(np.int8)
        no_zero_point = ""
        inputs = vectors, rounded, scales, no_zero_point, bias
        return self._add("DynamicQuantizeMatMul", *inputs, domain=RUNTIME)

    def _normalized_sum(self, one: str, other: str, name: str) -> str:
        total = self._add("Add", one, other)
        scale = self._floats(f"{name}.LayerNorm.weight")
        bias = self._floats(f"{name}.LayerNorm.bias")
        epsilon = self._settings["layer_norm_eps"]
        return self._add("LayerNormalization", total, scale, bias, epsilon=epsilon)

    def _floats(self, name: str) -> Array:
        return self._arrays[name].astype(np.float32)

    def _add(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        result = f"result {len(self._nodes)}"
        self._nodes.append(onnx.helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, array: Array) -> str:
        name = f"constant {len(self._constants)}"
        self._constants.append(onnx.numpy_helper.from_array(array, name))
        return name
