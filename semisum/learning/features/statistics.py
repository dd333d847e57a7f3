"""What features take from the corpus as a whole."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from semisum.core.arrays import Array

MIN_VARIANCE = 1e-12  # a column with less is constant


class Statistics:
    """Each statistic is measured once, under a name.

    A saved model carries them, so that a new document is measured on the scale of the corpus that
    the model learned from, whatever other documents come with it.
    """

    def __init__(
        self,
        saved: Mapping[str, Array] | None = None,
        may_keep: Callable[[Array], Array] | None = None,
    ) -> None:
        """`may_keep` tells of some terms' codes which ones anything may be kept about."""
        self.arrays = dict(saved or {})
        self._may_keep = may_keep

    def keepable(self, codes: Array) -> Array | slice:
        """An index of those codes that anything may be kept about."""
        return self._may_keep(codes) if self._may_keep else slice(None)

    def keep(self, name: str, measure: Callable[[], ArrayLike]) -> Array:
        if name not in self.arrays:
            self.arrays[name] = np.asarray(measure())
        return self.arrays[name]

    def by_code(self, name: str, codes: Array, measure: Callable[[], Array]) -> Array:
        """A value for each of these sorted codes; zero for one that the corpus did not have."""
        known = self.keep(f"{name} codes", lambda: codes[self.keepable(codes)])
        values = self.keep(name, lambda: measure()[self.keepable(codes)])
        if np.array_equal(known, codes):
            return values
        found = np.isin(codes, known, assume_unique=True)
        result = np.zeros((len(codes), *values.shape[1:]), dtype=values.dtype)
        result[found] = values[known.searchsorted(codes[found])]
        return result

    def centre(self, name: str, columns: Array) -> Array:
        return np.asarray(columns - self.keep(f"{name} mean", lambda: columns.mean(axis=0)))

    def standardize(self, name: str, columns: Array) -> Array:
        """Give each column mean 0 and deviation 1. A constant column becomes zeros."""
        variance = self.keep(f"{name} variance", lambda: columns.var(axis=0))
        scale = np.where(variance > MIN_VARIANCE, 1 / np.sqrt(variance + MIN_VARIANCE), 0)
        return np.asarray(self.centre(name, columns) * scale)
