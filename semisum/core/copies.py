"""Which texts are equal or nearly equal, by a small sample of each one's stretches of letters."""

from collections.abc import Sequence

import numpy as np

from semisum.core.arrays import Array

SKETCH = 128  # stretches kept of each text: those with the lowest hashes
SHARED = 0.6  # of two sketches, in a copy. One word in twenty can differ, or a quarter be cut.
_LOWEST = 4 * SKETCH  # enough for a sketch, although stretches repeat
_LIKELY = 1 / 8  # of the hashes that a copy needs; with fewer, a pair is not compared in full
_HALF = 8  # bytes; a stretch is two such numbers, about three words of English
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)  # odd, and with well-mixed bits
_SPACES_AND_PUNCTUATION = bytes(byte for byte in range(128) if not chr(byte).isalnum())


def originals(sketches: Sequence[Array]) -> Array:
    """For each text's sketch, the number of the first one that it is a copy of, or else its own."""
    if not sketches:
        return np.zeros(0, dtype=int)
    sizes = np.array(list(map(len, sketches)))
    hashes = np.concatenate(sketches)
    order = np.argsort(hashes, kind="stable")
    holders = np.repeat(np.arange(len(sketches)), sizes)[order]

    # Only texts that follow each other among a hash's holders are compared. Comparing all of them
    # would take quadratic time, where every text has the same footer.
    repeats = np.flatnonzero(np.diff(hashes[order]) == 0)
    pair_codes = holders[repeats] * len(sketches) + holders[repeats + 1]
    pairs, counts = np.unique(pair_codes, return_counts=True)
    earlier, later = np.divmod(pairs, len(sketches))
    needed = SHARED * np.maximum(sizes[earlier], sizes[later])
    likely = np.flatnonzero(counts >= needed * _LIKELY)
    linked = [
        pair
        for pair in likely.tolist()
        if _shared(sketches[earlier[pair]], sketches[later[pair]]) >= needed[pair]
    ]
    return first_linked(earlier[linked], later[linked], len(sketches))


def first_linked(these: Array, those: Array, count: int) -> Array:
    """For each of so many items, the first one that any chain of these pairs leads to."""
    from scipy.sparse import coo_array, csgraph  # slow to import

    links = coo_array((np.ones(len(these)), (these, those)), shape=(count, count))
    _, components = csgraph.connected_components(links, directed=False)
    _, firsts = np.unique(components, return_index=True)
    return np.asarray(firsts[components])


def sketch_of(text: str) -> Array:
    letters = text.lower().encode(errors="replace").translate(None, _SPACES_AND_PUNCTUATION)
    letters = letters.ljust(2 * _HALF)
    halves = np.ndarray(len(letters) - _HALF + 1, "<u8", letters, strides=1)  # one at each byte
    hashes = halves[:-_HALF] * _SCRAMBLE
    hashes += halves[_HALF:]
    hashes *= _SCRAMBLE
    if len(hashes) > _LOWEST:
        hashes.partition(_LOWEST)
    return np.unique(hashes[:_LOWEST])[:SKETCH].copy()


def _shared(first: Array, second: Array) -> int:
    return len(np.intersect1d(first, second, assume_unique=True))
