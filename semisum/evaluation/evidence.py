"""All that a question's figures depend on, besides the text."""

from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.corpus import Corpus
from semisum.core.labels import IN, LABELS, UNLABELED, is_label
from semisum.evaluation.metrics import unseen
from semisum.learning.selection import DEFAULT_SENTENCES
from semisum.learning.summarizer import Settings

# A spot check counts as less than one answer, since the model that drew it may have changed since.
SPOT_CREDIT = 0.7
# Picks in one document come together, so each further one makes its sentences count for less.
PICK_LIKENESS = 0.3


class Evidence(NamedTuple):
    """It is small enough to send to a process. Each array has an answer for each sentence."""

    settings: Settings
    answers: Array  # that train
    order: list[int]  # the labeled rows, oldest first
    checks: Array
    spots: Array
    references: Array
    sentences: int = DEFAULT_SENTENCES  # in a summary of fixed length
    reach: int = 0  # of an automatic one

    @property
    def labeled(self) -> Array:
        """The rows that train, each once."""
        rows = [row for row in dict.fromkeys(self.order) if self.answers[row] in LABELS]
        return np.array(rows, dtype=int)

    @property
    def spot_checks(self) -> int:
        return int(is_label(self.spots).sum())

    def fair_checks(self, corpus: Corpus) -> Array:
        """Without those whose copy or group has taught the model."""
        return unseen(self.checks, self.answers, corpus)

    def by_lot(self, corpus: Corpus) -> tuple[Array, Array]:
        """The answers about what was drawn by lot, and how much each of them counts."""
        checks = self.fair_checks(corpus)
        is_checked = is_label(checks)
        documents = corpus.holding(np.flatnonzero(is_checked)).sum()
        picks_a_document = np.count_nonzero(checks == IN) / max(1, documents)
        credit = is_checked * SPOT_CREDIT / (1 + PICK_LIKENESS * picks_a_document)
        is_spot = is_label(self.spots)
        return np.where(is_spot, self.spots, checks), np.where(is_spot, SPOT_CREDIT, credit)

    def known(self) -> Array:
        """Every answer of any kind. Where they differ, a label has the last word."""
        known = np.full_like(self.answers, UNLABELED)
        for answers in (self.checks, self.spots, self.answers):
            known = np.where(is_label(answers), answers, known)
        return known
