"""Every dense feature that labels can put weight on, as one matrix."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from semisum.arrays import Array, Bounds
from semisum.features import wording
from semisum.features.statistics import Statistics

STRUCTURAL = ("layout", "structure")  # the blocks that hold the structure columns
LAYOUT = ("position", "log position", "lead", "tail", "length")
ECHOED = ("position", "lead", "tail", "centrality", "title", "forward", "introduces")


class Wide(NamedTuple):
    matrix: Array
    blocks: list[str]  # each column's kind
    names: list[str]  # what each column means; several can share a name
    echo_weights: Array  # of each phrase in each echo


def wide_matrix(
    structure: dict[str, Array],
    prior: Array,
    phrases: sparse.csr_array,
    spread: Array,
    bounds: Bounds,
    statistics: Statistics,
) -> Wide:
    main_point = bounds.rank(prior) < np.round(0.7 * np.sqrt(bounds.size))
    echoed = [main_point, *(structure[name] for name in ECHOED)]
    weights = statistics.keep("echoes", lambda: _echo_weights(echoed, phrases, spread, bounds))
    parts = [
        *(("layout" if n in LAYOUT else "structure", n, c[:, None]) for n, c in structure.items()),
        ("place", "position", statistics.centre("places", _places(bounds))),
        ("echo", "echo", statistics.centre("echoes", phrases @ weights)),
        ("topic", "topic", wording.topics(phrases, statistics)),
    ]
    return Wide(
        np.hstack([columns for *_, columns in parts], dtype=np.float32),
        [block for block, _, columns in parts for _ in columns.T],
        [name for _, name, columns in parts for _ in columns.T],
        weights,
    )


def _places(bounds: Bounds) -> Array:
    """Overlapping bumps along a document, from which any rule about position can be built."""
    steps = np.log([1, 2, 3, 4.5, 7, 11])
    scales = [
        (bounds.index / np.maximum(1, bounds.size - 1), np.linspace(0, 1, 9), 0.14),
        (np.log1p(bounds.index), steps, 0.4),
        (np.log(bounds.size - bounds.index), steps, 0.4),
    ]
    bumps = [np.exp(-(((x - at) / width) ** 2)) for x, centres, width in scales for at in centres]
    return np.array(bumps, dtype=np.float32).T


def _echo_weights(
    columns: list[Array], phrases: sparse.csr_array, spread: Array, bounds: Bounds
) -> Array:
    """How much a sentence is worded like a main point, an opening, an ending and so on.

    Each is a rough word model of one structural feature, learned from the whole corpus. A few
    labels can choose among these, where they could never choose among thousands of phrases.
    """
    targets = np.column_stack([column - bounds.mean(column) for column in columns])
    weights = (phrases.T @ targets.astype(np.float32)) / (1 + 0.4 * spread)[:, None]
    scale = 1 / np.sqrt((phrases @ weights).var(axis=0) + 1e-12)
    scale[0] *= 2  # the first is the likeliest to matter
    return np.asarray(weights * scale)
