"""Vectors on disk, by their text, so that each text is encoded once. The folder is safe to delete.

It holds small .npz files that never change: several processes can add to it at once, work that is
stopped goes on where it was, and a damaged file fails its checksum and is passed over.
"""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import numpy as np

from semisum.core import caching
from semisum.core.arrays import Array
from semisum.core.errors import SemisumError
from semisum.core.terminal import Progress
from semisum.core.workers import Workers, result_of
from semisum.meaning.encoder import Encoder, load

CHUNK = 1000  # texts in a file, which is a few seconds of work
KEY_BYTES = 16
READING = "Reading for meaning"

Hands = int | Workers  # so many threads of this process, or a cluster's workers


class _Chunk(NamedTuple):
    keys: Array
    vectors: Array


def vectors_of(
    texts: Sequence[str], encoder: Encoder, folder: Path | None, hands: Hands, progress: Progress
) -> Array:
    """A row for each text. Only those that the folder lacks are encoded, and added to it."""
    first_rows: dict[str, int] = {}  # of each distinct text
    first_of = np.array([first_rows.setdefault(text, row) for row, text in enumerate(texts)], int)
    distinct = list(first_rows)
    row_of = np.array(list(first_rows.values()), int)
    keys = _keys(distinct)
    vectors = np.zeros((len(texts), encoder.width), dtype=np.float16)
    is_known = np.zeros(len(distinct), dtype=bool)
    by_key = np.argsort(keys)
    for _, chunk in _chunks(folder if distinct else None, encoder.checksum):
        numbers = by_key[keys.searchsorted(chunk.keys, sorter=by_key) % len(keys)]
        is_wanted = keys[numbers] == chunk.keys
        vectors[row_of[numbers[is_wanted]]] = chunk.vectors[is_wanted]
        is_known[numbers[is_wanted]] = True

    missing = np.flatnonzero(~is_known)
    done = len(distinct) - len(missing)
    progress(READING, done, len(distinct))
    parts = [missing[start : start + CHUNK] for start in range(0, len(missing), CHUNK)]
    chunks = ([distinct[number] for number in numbers] for numbers in parts)
    for numbers, encoded in zip(parts, _encoded(chunks, encoder, hands), strict=True):
        vectors[row_of[numbers]] = encoded
        done += len(numbers)
        progress(READING, done, len(distinct))  # first, so that work that is stopped saves no more
        if folder:
            name = f"{encoder.checksum[:16]}-{uuid.uuid4().hex}.npz"
            _save(folder / name, _Chunk(keys[numbers], encoded))

    repeated = np.flatnonzero(first_of != np.arange(len(texts)))
    vectors[repeated] = vectors[first_of[repeated]]
    return vectors


def _encoded(chunks: Iterable[list[str]], encoder: Encoder, hands: Hands) -> Iterator[Array]:
    if isinstance(hands, int):
        return (encoder.encode(chunk, hands) for chunk in chunks)
    work = partial(_encode_there, encoder.name, encoder.checksum)
    return (result_of(future, READING) for _, future in hands.map(work, chunks))


def _encode_there(name: str, checksum: str, texts: list[str]) -> Array:
    encoder = load(name)
    if encoder.checksum != checksum:
        raise SemisumError(f"A worker has other files for the encoder {name}.")
    return encoder.encode(texts)


def keep_only(folder: Path, texts: Iterable[str]) -> None:
    """Delete every other text's vector, from which its words could be guessed."""
    kept = set(_keys(texts).tolist())
    for path, chunk in _chunks(folder):
        is_kept = np.array([key in kept for key in chunk.keys.tolist()])
        if not is_kept.all():
            path.unlink(missing_ok=True)
            if is_kept.any():
                _save(path, _Chunk(chunk.keys[is_kept], chunk.vectors[is_kept]))


def _keys(texts: Iterable[str]) -> Array:
    encoded = (text.encode(errors="replace") for text in texts)
    digests = b"".join(blake2b(text, digest_size=KEY_BYTES).digest() for text in encoded)
    return np.frombuffer(digests, dtype=f"S{KEY_BYTES}")


def _chunks(folder: Path | None, checksum: str = "") -> Iterator[tuple[Path, _Chunk]]:
    """One encoder's, or all."""
    for path in sorted(folder.glob(f"{checksum[:16]}*.npz")) if folder else []:
        if chunk := caching.load(path, lambda arrays: _Chunk(**arrays)):
            yield path, chunk


def _save(path: Path, chunk: _Chunk) -> None:
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
    caching.save(path, keys=chunk.keys, vectors=chunk.vectors)
