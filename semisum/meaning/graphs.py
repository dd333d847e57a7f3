"""The graphs that `bert.py` makes, on disk: making one takes seconds. Each is safe to delete."""

import hashlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from semisum.core import saving
from semisum.core.errors import SemisumError
from semisum.meaning.files import Files


def graph_of(files: Files, checksum: str, in_8_bits: bool) -> bytes:
    """A zip file's own checksum tells a damaged one, which is made again."""
    with suppress(Exception), _path(checksum, in_8_bits).open("rb") as file, np.load(file) as kept:
        return bytes(kept["graph"])
    from semisum.meaning import bert  # slow to import

    graph = bert.graph_of(files.network, files.config, in_8_bits)
    with (
        suppress(OSError, SemisumError),  # without room for it, the work is only done again
        saving.draft_of(_path(checksum, in_8_bits)) as draft,
        draft.open("wb") as file,
    ):
        np.savez(file, graph=np.frombuffer(graph, dtype=np.uint8))
    return graph


def _path(checksum: str, in_8_bits: bool) -> Path:
    """Named by all that it is made from, where Hugging Face has libraries keep their own files."""
    from huggingface_hub import cached_assets_path  # slow to import

    code = Path(__file__).with_name("bert.py").read_bytes()
    name = hashlib.sha256(code + f"{checksum} {in_8_bits}".encode()).hexdigest()[:32]
    return cached_assets_path("semisum") / f"{name}.npz"
