"""The columns that the user model puts weight on, in named groups."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from semisum.core.arrays import Array
from semisum.learning.features import Features
from semisum.learning.features.block import Prior
from semisum.learning.features.blocks.structure import LENGTH
from semisum.learning.features.description import Clue, Description, weighted_sum
from semisum.learning.features.meaning import Meaning
from semisum.learning.methods.hypotheses import (
    DESCRIBED,
    HYPOTHESES,
    for_anyone,
    variances,
)

# The groups, by the names that their weights have in model files.
FIRST = "first"  # a bias, the generic score, and the description's very words
CLUES = "clues"  # the other ways to fit the description
DENSE = "blocks"
MEANING = "meaning"
PHRASES = "phrases"

GENERIC = 1  # among the first columns
MATCH = 2
FIRST_PRIORS = [
    for_anyone(1.5),
    Prior(ordinary=0.3, leaning=0.4, particular=0.4, wording=0.3, position=0.1),
    for_anyone(1),
]
MEANING_PRIOR = Prior(ordinary=0.5, leaning=1, particular=2, wording=3, position=0)
PHRASE_PRIOR = Prior(ordinary=1, leaning=2, particular=2.5, wording=3, position=0)
BASE_LOG_ODDS = -2.5  # the bias's expected weight
MATCH_WEIGHT = 4  # without an encoder; with one, the clues take its place
# In fewer sentences, CEM, places and the generic score count less: they would drown the rest.
ENOUGH_TEXT = 1000
HEADING_WORDS = 4  # at most
HEADING_WEIGHT = -1.5

Weights = Mapping[str, Array]  # by group; one that is missing has no weight
Gathered = dict[str, Array | sparse.csr_array]  # some rows of each group


class Group(NamedTuple):
    matrix: Array  # a row for each sentence
    # Of its weights, with a row for each kind of user.
    means: Array
    variances: Array


class Design:
    def __init__(self, features: Features, description: str, meaning: Meaning | None) -> None:
        features.prepare()
        self.features = features
        self.meaning = meaning
        self.trust = min(1, features.bounds.total / ENOUGH_TEXT)
        match = features.match(description, features.method_statistics)
        self._match_weight = 0 if meaning else MATCH_WEIGHT
        described = Description(description, features, meaning, features.method_statistics)
        clues = described.clues()
        fitness = self._match_weight * match + weighted_sum(clues)
        self.is_described = bool(fitness.any())
        if description.strip():
            clues += self._corrections(described.place(fitness))
        self.clue_meanings = [clue.meaning for clue in clues]
        self.users = HYPOTHESES + DESCRIBED if self.is_described else HYPOTHESES
        self.phrase_variances = variances(self.users, [PHRASE_PRIOR])[:, 0]
        # These count before any label. The others are slow to make, and wait for the first.
        self.expected = {FIRST: self._first_group(match), CLUES: self._clues_group(clues)}

    @cached_property
    def groups(self) -> dict[str, Group]:
        """All but the phrases, which are sparse."""
        dense = self.features.dense
        priors = [column.prior for column in dense.columns]
        groups = self.expected | {DENSE: self._group(dense.matrix, priors)}
        if self.meaning:
            columns = self.meaning.columns
            groups[MEANING] = self._group(columns, [MEANING_PRIOR] * columns.shape[1])
        return groups

    def joined(self, rows: Array) -> Group:
        """Of a few rows, all groups side by side."""
        groups = self.groups.values()
        return Group(
            np.hstack([group.matrix[rows] for group in groups], dtype=float),
            np.hstack([group.means for group in groups]),
            np.hstack([group.variances for group in groups]),
        )

    def by_group(self, joined: Array) -> dict[str, Array]:
        """The weights of the joined columns, apart again."""
        ends = np.cumsum([group.matrix.shape[1] for group in self.groups.values()])
        return dict(zip(self.groups, np.split(joined, ends[:-1]), strict=True))

    def matrix(self, name: str) -> Array | sparse.csr_array:
        if name == PHRASES:
            return self.features.phrases
        if name == MEANING and self.meaning:  # CEM uses it before any label
            return self.meaning.columns
        return (self.expected if name in self.expected else self.groups)[name].matrix

    def _corrections(self, place: Clue) -> list[Clue]:
        """The clues that are not in a sentence's own words."""
        # A heading fits a description best of all. Where the generic score counts, it sees to that.
        is_heading = (self.features.words <= HEADING_WORDS).astype(float)
        heading = Clue(LENGTH, (1 - self.trust) * HEADING_WEIGHT, 0, is_heading)
        return [place._replace(weight=self.trust * place.weight), heading]

    def _first_group(self, match: Array) -> Group:
        columns = [np.ones_like(match), self.features.generic_score, match]
        means = [
            (BASE_LOG_ODDS, self.trust * user.generic_weight, self._match_weight)
            if user.means_description
            else (BASE_LOG_ODDS, user.generic_weight, 0)
            for user in self.users
        ]
        return self._group(np.column_stack(columns), FIRST_PRIORS)._replace(means=np.array(means))

    def _clues_group(self, clues: list[Clue]) -> Group:
        columns = np.reshape([clue.values for clue in clues], (-1, self.features.bounds.total)).T
        means_it = [user.means_description for user in self.users]
        means = np.outer(means_it, [clue.weight for clue in clues])
        priors = [for_anyone(clue.deviation) for clue in clues]
        return self._group(columns, priors)._replace(means=means)

    def _group(self, matrix: Array, priors: list[Prior]) -> Group:
        means = np.zeros((len(self.users), len(priors)))
        # In single precision, because each question has a few columns of its own.
        return Group(matrix.astype(np.float32, copy=False), means, variances(self.users, priors))


class Rows:
    """The columns of some rows, gathered once."""

    def __init__(self, design: Design, rows: Array | slice, shared: Gathered | None = None) -> None:
        """`shared` keeps the groups that no description changes, for other designs' same rows."""
        self._design = design
        self._rows = rows
        self._own: Gathered = {}
        self._shared = self._own if shared is None else shared

    def __getitem__(self, name: str) -> Array | sparse.csr_array:
        gathered = self._own if name in self._design.expected else self._shared
        if name not in gathered:
            matrix = self._design.matrix(name)
            # Even a slice of everything would copy a sparse matrix.
            gathered[name] = matrix if isinstance(self._rows, slice) else matrix[self._rows]
        return gathered[name]

    def log_odds(self, weights: Weights) -> Array:
        # Weights in double precision would make a copy of a matrix in single.
        terms = (self[name] @ given.astype(self[name].dtype) for name, given in weights.items())
        return np.asarray(sum(terms), dtype=float)
