"""How summaries of some length fare on the check documents, sentence by sentence."""

from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.labels import IN, is_label
from semisum.evaluation.metrics import unseen
from semisum.learning.selection import Length
from semisum.learning.summarizer import Ranking


class Tally(NamedTuple):
    documents: int  # also those in which nothing was picked
    picked: int  # by people
    taken: int  # into the summaries
    both: int

    def __str__(self) -> str:
        """Counts, and no bare share, so that a reader sees how little or much it rests on."""
        checked = f"{self.documents:,} document{'' if self.documents == 1 else 's'}"
        return (
            f"Measured on {checked} that a person read in full, and that the model did not learn "
            f"from. Of the sentences they picked, it found {_share(self.both, self.picked)}. "
            f"Of the sentences it gave, they picked {_share(self.both, self.taken)}."
        )


def tally(ranking: Ranking, checks: Array, length: Length) -> Tally:
    corpus = ranking.corpus
    fair = unseen(checks, ranking.answers, corpus)
    numbers = np.flatnonzero(corpus.holding(np.flatnonzero(is_label(fair))))
    taken = np.zeros(len(fair), dtype=bool)
    for number in numbers:
        for sentence in ranking.summary(corpus.documents[number].id, length).sentences:
            taken[corpus.row(sentence.document, sentence.index)] = True
    picked = fair == IN
    return Tally(len(numbers), int(picked.sum()), int(taken.sum()), int((picked & taken).sum()))


def _share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,}" + (f" ({part / whole:.0%})" if whole else "")
