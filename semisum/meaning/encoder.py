"""A pretrained sentence encoder, run by onnxruntime."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import numpy as np

from semisum.core.arrays import EPSILON, Array
from semisum.core.errors import EncoderError, SemisumError
from semisum.core.terminal import Progress, show_progress
from semisum.meaning import files
from semisum.text.cleaning import well_formed

MAX_TOKENS = 128  # of a sentence; the default models were trained on no more
MAX_CHARACTERS = 20 * MAX_TOKENS  # what comes later would be cut anyway
REMEMBERED = 20_000  # texts, for callers that have no folder to keep vectors in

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
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a sentence a core is faster than all cores on one
        self._session = onnxruntime.InferenceSession(_network(paths), options)
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._remembered = lru_cache(REMEMBERED)(self._vector)
        self.width = len(self._vector("A trial shows that the parts fit."))

    def encode(self, texts: Sequence[str], threads: int = 1) -> Array:
        """A row of unit length for each text, in half precision."""
        with ThreadPoolExecutor(threads) as pool:
            vectors = list(pool.map(self._remembered, texts))
        return np.array(vectors, dtype=np.float16).reshape(len(texts), self.width)

    def _vector(self, text: str) -> Array:
        """One text at a time: 8-bit products round a batch as a whole, so others would move it."""
        tokens = np.array([self._tokenizer.encode(well_formed(text[:MAX_CHARACTERS])).ids])
        inputs = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        outputs = self._session.run(None, {name: inputs[name] for name in self._inputs})
        (of_tokens,) = outputs[0]
        mean = of_tokens.mean(axis=0)
        return np.asarray(mean / (np.linalg.norm(mean) + EPSILON), dtype=np.float16)


def _network(paths: files.Files) -> bytes | str:
    if paths.network.name != files.SAFETENSORS:
        return str(paths.network)
    from semisum.meaning import bert  # slow to import

    return bert.graph_of(paths.network, paths.config)
