"""The graphs that `bert.py` makes, on disk: making one takes seconds. Each is safe to delete."""

import hashlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from semisum.core import caching
from semisum.meaning.files import Files


def graph_of(files: Files, checksum: str, in_8_bits: bool) -> bytes:
    path = _path(checksum, in_8_bits)
    if graph := caching.load(path, lambda arrays: arrays["graph"].tobytes()):
        return graph
    from semisum.meaning import bert  # slow to import

    graph = bert.graph_of(files.network, files.config, in_8_bits)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    caching.save(path, graph=np.frombuffer(graph, dtype=np.uint8))
    return graph


def _path(checksum: str, in_8_bits: bool) -> Path:
    """Named by all that it is made from, where Hugging Face has libraries keep their own files."""
    from huggingface_hub import constants  # slow to import

    code = Path(__file__).with_name("bert.py").read_bytes()
    name = hashlib.sha256(code + f"{checksum} {in_8_bits}".encode()).hexdigest()[:32]
    return Path(constants.HF_ASSETS_CACHE, "semisum", f"{name}.npz")
