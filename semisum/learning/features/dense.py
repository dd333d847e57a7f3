"""The features of all blocks, as one matrix."""

from typing import NamedTuple, Self

import numpy as np

from semisum.core.arrays import Array
from semisum.learning.features.block import Feature, Prior


class Column(NamedTuple):
    block: str
    feature: str
    meaning: str
    prior: Prior
    is_of_phrases: bool


class Dense(NamedTuple):
    matrix: Array
    columns: list[Column]
    phrase_weights: Array  # of each phrase, in each column that is made of phrases

    @classmethod
    def of(cls, blocks: dict[str, list[Feature]], phrases: int) -> Self:
        parts = []
        columns = []
        phrase_weights = [np.zeros((phrases, 0), dtype=np.float32)]
        for block, features in blocks.items():
            for name, meaning, prior, values, weights in features:
                part = values[:, None] if values.ndim == 1 else values
                parts.append(part)
                column = Column(block, name, meaning, prior, is_of_phrases=weights is not None)
                columns += [column] * part.shape[1]
                if weights is not None:
                    phrase_weights.append(weights)
        return cls(np.hstack(parts, dtype=np.float32), columns, np.hstack(phrase_weights))

    def single_columns(self, block: str) -> list[Feature]:
        """A block's features again, if each of them is one column."""
        return [
            Feature(column.feature, column.meaning, column.prior, values)
            for column, values in zip(self.columns, self.matrix.T, strict=True)
            if column.block == block
        ]
