"""Overlapping bumps along a document, from which any rule about position can be built."""

from typing import TYPE_CHECKING

import numpy as np

from semisum.core.arrays import Array
from semisum.learning.features.block import Block, Feature, Prior

if TYPE_CHECKING:
    from semisum.learning.features import Features

from semisum.learning.features.blocks.structure import PLACE

PRIOR = Prior(ordinary=0, leaning=0, particular=0, wording=0, position=4)

# Where the bumps are, and how wide: by a share of the document, and by log counts from either end.
SHARES = np.linspace(0, 1, 9)
SHARE_WIDTH = 0.14
LOG_COUNTS = np.log([1, 2, 3, 4.5, 7, 11])
LOG_COUNT_WIDTH = 0.4


def measure(features: "Features") -> list[Feature]:
    bounds = features.bounds
    share = bounds.index / np.maximum(1, bounds.size - 1)
    from_start = np.log1p(bounds.index)
    from_end = np.log(bounds.size - bounds.index)
    bumps = [
        *_bumps(share, SHARES, SHARE_WIDTH),
        *_bumps(from_start, LOG_COUNTS, LOG_COUNT_WIDTH),
        *_bumps(from_end, LOG_COUNTS, LOG_COUNT_WIDTH),
    ]
    values = features.statistics.centre("places", np.array(bumps).T)
    return [Feature("place", PLACE, PRIOR, values)]


BLOCK = Block("place", measure)


def _bumps(places: Array, centres: Array, width: float) -> list[Array]:
    return [np.exp(-(((places - centre) / width) ** 2)).astype(np.float32) for centre in centres]
