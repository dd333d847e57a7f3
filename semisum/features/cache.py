"""The default method's features on disk. The file is safe to delete, and is checked when read."""

import hashlib
import json
import marshal
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import Stemmer
from scipy import sparse

from semisum import saving
from semisum.arrays import Array, Bounds
from semisum.corpus import Corpus
from semisum.errors import SemisumError
from semisum.features.wide import Wide
from semisum.text.terms import Terms

MIN_SENTENCES = 20_000  # fewer are quickly analysed again


class Cached(NamedTuple):
    terms: Terms
    phrases: sparse.csr_array
    prior: Array
    wide: Wide
    statistics: dict[str, Array]


def key_of(corpus: Corpus) -> str:
    """Of everything that features are made from, and of the code that makes them."""
    digest = hashlib.sha256(_code())
    for d in corpus.documents:
        digest.update(marshal.dumps((d.title, d.text, d.speakers, d.times, d.end_times), 2))
        digest.update(np.column_stack([d.spans, d.paragraphs]).astype("<i4").tobytes())
    return digest.hexdigest()


def save(path: Path, key: str, cached: Cached) -> None:
    terms, phrases, prior, wide, statistics = cached
    kept = {n: array for n, array in statistics.copy().items() if n != "topics"}  # used up
    header = {
        "key": key,
        "terms": [terms.language, list(terms.numbers), terms.names],
        "wide": [wide.blocks, wide.names],
        "shapes": list(terms.shapes),
        "statistics": list(kept),
    }
    arrays = [
        np.frombuffer(json.dumps(header).encode(), dtype=np.uint8),
        *(terms.stream, terms.sentences.sizes, terms.is_stop, terms.is_character),
        *terms.shapes.values(),
        *(phrases.data, phrases.indices, phrases.indptr, prior, wide.matrix),
        *kept.values(),
    ]
    # Without room for a cache, the work is only done again.
    with (
        suppress(SemisumError),
        saving.draft_of(path) as draft,
        draft.open("wb") as file,
    ):
        for array in arrays:
            np.save(file, array)
            np.save(file, _checksum(array))


def load(path: Path, key: str) -> Cached | None:
    """None if the file is missing, out of date or damaged."""
    with suppress(Exception), path.open("rb") as file:

        def read() -> Any:
            if _checksum(array := np.load(file)) != np.load(file):
                raise ValueError("damaged")
            return array

        if (header := json.loads(read().tobytes()))["key"] != key:
            return None
        language, stems, names = header["terms"]
        numbers = {stem: number for number, stem in enumerate(stems)}
        terms = Terms(
            *(read(), Bounds(read()), language, numbers, names, read(), read()),
            shapes={name: read() for name in header["shapes"]},
        )
        parts, prior, matrix = (read(), read(), read()), read(), read()
        statistics = {name: read() for name in header["statistics"]}
        phrases = sparse.csr_array(parts, shape=(len(prior), len(statistics["phrases"])))
        phrases.check_format()
        blocks, meanings = header["wide"]
        wide = Wide(matrix, blocks, meanings, statistics["echoes"])
        return Cached(terms, phrases, prior, wide, statistics)
    return None


def _checksum(array: Array) -> int:
    """A plain sum, because a CRC would take longer than reading the file."""
    data = np.frombuffer(np.ascontiguousarray(array), dtype=np.uint8)
    whole = len(data) // 8 * 8
    layout = zlib.crc32(repr((array.dtype, array.shape)).encode() + data[whole:].tobytes())
    return (int(data[:whole].view(np.uint64).sum()) + layout) % (2**63 - 1)


@cache
def _code() -> bytes:
    package = Path(__file__).parents[1]
    files = [package / "arrays.py", *package.glob("features/*.py"), *package.glob("text/*.py")]
    return b"".join(map(Path.read_bytes, sorted(files))) + str(Stemmer.version()).encode()
