"""The sentences that the C- and M-steps work on. All questions of a corpus share them."""

from weakref import WeakValueDictionary

import numpy as np

from semisum.core.arrays import Bounds, Part
from semisum.learning.features import Features
from semisum.learning.features.meaning import Meaning
from semisum.learning.methods.design import MEANING, PHRASES, Design, Gathered, Rows
from semisum.learning.methods.views import MeaningView, View, WordingView

SAMPLE = 30_000  # sentences, so that a refit does not grow with the corpus
WORDING_WEIGHT = 1.1
TALK_DISCOUNT = 0.5  # the wording of talk says less than that of prose
MEANING_DEVIATION = 0.3  # of what the M-step adds to the scores by meaning


class Sample:
    def __init__(self, design: Design) -> None:
        features = design.features
        self.part = _some_documents(features.bounds)
        self._gathered: Gathered = {}
        rows = self.rows(design)
        share_of_talk = float(features.spoken.mean())
        wording_weight = WORDING_WEIGHT * (1 - TALK_DISCOUNT * share_of_talk)
        self.views: dict[str, View] = {PHRASES: WordingView(rows[PHRASES], wording_weight)}
        if design.meaning:
            self.views[MEANING] = MeaningView(rows[MEANING], MEANING_DEVIATION)

    def rows(self, design: Design) -> Rows:
        return Rows(design, self.part.rows, self._gathered)


_in_use = WeakValueDictionary[tuple[Features, Meaning | None], Sample]()


def sample_for(design: Design) -> Sample:
    key = design.features, design.meaning
    sample = _in_use.get(key) or Sample(design)
    _in_use[key] = sample
    return sample


def _some_documents(bounds: Bounds) -> Part:
    """Random whole documents, until they have SAMPLE sentences."""
    shuffled = np.random.default_rng(0).permutation(len(bounds))
    sentences_before = Bounds(bounds.sizes[shuffled]).starts
    taken = np.sort(shuffled[sentences_before < SAMPLE])
    return bounds.part(taken if len(taken) < len(bounds) else None)
