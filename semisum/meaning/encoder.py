"""A pretrained sentence encoder, run by onnxruntime."""

import os
import threading
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import numpy as np

from semisum.core.arrays import Array, unit_rows
from semisum.core.errors import EncoderError, SemisumError
from semisum.core.terminal import Progress, show_progress
from semisum.core.workers import gathered
from semisum.meaning import files, graphs
from semisum.text.cleaning import well_formed

MAX_TOKENS = 128  # of a sentence; the default models were trained on no more
MAX_CHARACTERS = 20 * MAX_TOKENS  # what comes later would be cut anyway
REMEMBERED = 20_000  # texts, for callers that have no folder to keep vectors in
BATCH_TOKENS = 8000  # on a GPU
GPU = "CUDAExecutionProvider"
CPU = "CPUExecutionProvider"

_loaded: dict[str, "Encoder"] = {}
_loading = threading.Lock()


def load(name: str, progress: Progress = show_progress) -> "Encoder":
    """By a model's name or folder. A process loads each once."""
    if name not in _loaded:
        with _loading:
            _loaded[name] = _loaded.get(name) or _load(name, progress)
    return _loaded[name]


def _load(name: str, progress: Progress) -> "Encoder":
    try:
        return Encoder(name, *files.locate(name, progress))
    except Exception as error:  # each library has errors of its own for a file that is wrong
        cause = str(error) if isinstance(error, SemisumError) else "Its files cannot be read."
        raise EncoderError(f"The encoder {name} cannot be used. {cause}") from error


class Encoder:
    def __init__(self, name: str, paths: files.Files, checksum: str) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read on import
        import onnxruntime  # these are slow to import
        from tokenizers import Tokenizer, Truncation

        self.name = name
        self.checksum = checksum
        tokenizer = Tokenizer.from_file(paths.tokenizer)
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
        self._tokenizer = tokenizer.compile()

        onnxruntime.disable_telemetry_events()  # Windows does not go by the variable
        self._session, self._is_on_gpu = _session(paths, checksum)
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._remembered = lru_cache(REMEMBERED)(self._vector)
        self.width = len(self._vector("A trial shows that the parts fit."))

    def encode(self, texts: Sequence[str], threads: int = 1) -> Array:
        """A row of unit length for each text, in half precision."""
        if self._is_on_gpu:
            return self._in_batches(texts)
        with ThreadPoolExecutor(threads) as pool:
            vectors = list(pool.map(self._remembered, texts))
        return np.array(vectors, dtype=np.float16).reshape(len(texts), self.width)

    def _vector(self, text: str) -> Array:
        """One text at a time: 8-bit products round a batch as a whole, so others would move it."""
        (vector,) = self._vectors([self._tokens(text)])
        return np.asarray(vector)

    def _in_batches(self, texts: Sequence[str]) -> Array:
        """Texts of one length go together, so none needs padding."""
        tokens = list(map(self._tokens, texts))
        by_length = defaultdict(list)
        for row, own in enumerate(tokens):
            by_length[len(own)].append(row)
        vectors = np.zeros((len(texts), self.width), dtype=np.float16)
        for rows in by_length.values():
            for batch in gathered(rows, lambda row: len(tokens[row]), BATCH_TOKENS):
                vectors[batch] = self._vectors([tokens[row] for row in batch])
        return vectors

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(well_formed(text[:MAX_CHARACTERS])).ids)

    def _vectors(self, sentences: list[list[int]]) -> Array:
        tokens = np.array(sentences)
        inputs = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        of_tokens, *_ = self._session.run(None, {name: inputs[name] for name in self._inputs})
        return unit_rows(of_tokens.mean(axis=1)).astype(np.float16)


def _session(paths: files.Files, checksum: str) -> tuple[Any, bool]:
    """And whether it is on a GPU. onnxruntime lists a provider even where its driver is missing."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a sentence a core is faster than all cores on one
    # Its own fallback prints to standard output, and would run the GPU's slower graph on the CPU.
    start = partial(onnxruntime.InferenceSession, sess_options=options, enable_fallback=False)
    if GPU in onnxruntime.get_available_providers():
        with suppress(RuntimeError):
            session = start(_network(paths, checksum, in_8_bits=False), providers=[GPU])
            if GPU in session.get_providers():
                return session, True
    return start(_network(paths, checksum, in_8_bits=True), providers=[CPU]), False


def _network(paths: files.Files, checksum: str, in_8_bits: bool) -> bytes | str:
    if paths.network.name != files.SAFETENSORS:
        return str(paths.network)
    return graphs.graph_of(paths, checksum, in_8_bits)
