"""Two-view Classification EM, the default. docs/methods.md gives the reasons."""

from functools import partial

import numpy as np

from semisum.core.arrays import Array, Bounds, Part
from semisum.core.labels import HELD_OUT, IN, is_label, no_answers
from semisum.learning.features import Features
from semisum.learning.features.meaning import Meaning
from semisum.learning.methods import user_model
from semisum.learning.methods.bayes import log_likelihood
from semisum.learning.methods.calibration import Calibration
from semisum.learning.methods.design import Design, Rows, Weights
from semisum.learning.methods.explanation import TwoViewExplanation
from semisum.learning.methods.fit import Belief, Fit, Iteration, Parameters, Score
from semisum.learning.methods.sample import sample_for

ITERATIONS = 2  # each further one mostly confirms its own guesses
QUOTA = 0.85  # times the square root of a document's length
FADING = 2  # a guess counts exp(-FADING) at the quota's end, and 1 as its document's best
ASKING_SHARE = 0.5  # of CEM's part in a score; with all of it, questions chase its wrong guesses

# A fit's parameters are the weights of each group of columns, and these.
OFFSET = "offset"
NEIGHBOURS = "neighbours"
CALIBRATION = "calibration"


class TwoViewCEM:
    def __init__(
        self, features: Features, description: str, meaning: Meaning | None = None
    ) -> None:
        self._bounds = features.bounds
        self._design = Design(features, description, meaning)
        self._shared = sample_for(self._design)
        self._sample = self._shared.part
        self._rows = self._shared.rows(self._design)
        self._views = self._shared.views
        self._quota = np.round(QUOTA * np.sqrt(self._sample.bounds.size))
        before_labels = user_model.fit(self._design, no_answers(0))
        first_ranks = self._sample.bounds.rank(self._rows.log_odds(before_labels.weights))
        self._first_partition = first_ranks < self._quota

    def fit(self, answers: Array) -> Fit:
        posterior = user_model.fit(self._design, answers)
        cem_weight = self._design.trust * posterior.expected(lambda user: user.uses_text)
        neighbours = posterior.expected(lambda user: user.neighbour_weight)
        by_labels = self._rows.log_odds(posterior.weights)
        in_sample = answers[self._sample.rows]
        learned, scores, history = self._iterate(by_labels, cem_weight, neighbours, in_sample)

        supervised = {**posterior.weights, NEIGHBOURS: np.asarray(neighbours)}
        parameters = self._adding(learned, 1, supervised)
        cautious = self.apply(self._adding(learned, ASKING_SHARE, supervised))
        ask_at = posterior.expected(lambda user: user.ask_at)
        guide = Fit(self._bounds, cautious, cautious)
        length = self._design.features.structure["length"]
        belief = Belief(guide, ask_at, posterior.covariance, self._design.is_described, length)
        borrowed = partial(self._borrowed, parameters)
        labels = int(is_label(answers).sum())
        calibration = Calibration.of(scores, by_labels, labels, len(self._sample.bounds))
        return Fit(
            self._bounds,
            self.apply(parameters),
            self.apply(supervised),
            uncertainty=lambda scores, _: -np.abs(scores - ask_at),
            history=history,
            belief=belief,
            calibration=calibration,
            explanation=TwoViewExplanation(posterior, learned, borrowed),
            parameters=parameters | {CALIBRATION: np.array(calibration)},
            meaning=self._design.meaning,
        )

    def apply(self, parameters: Parameters) -> Score:
        weights = dict(parameters)
        weights.pop(CALIBRATION, None)
        offset = weights.pop(OFFSET, 0)
        neighbours = float(weights.pop(NEIGHBOURS))

        def score(part: Part) -> Array:
            own = Rows(self._design, part.rows).log_odds(weights) + offset
            return _with_neighbours(own, part.bounds, neighbours)

        return score

    def _adding(self, learned: Weights, share: float, supervised: Parameters) -> Parameters:
        """The labels' parameters, with this share of what CEM has learned."""
        parameters = dict(supervised)
        parameters[OFFSET] = np.zeros(())
        for name, weights in learned.items():
            parameters[name] = share * weights + supervised.get(name, 0)
            parameters[OFFSET] -= share * weights @ self._views[name].means
        return parameters

    def _iterate(
        self, by_labels: Array, cem_weight: float, neighbours: float, answers: Array
    ) -> tuple[Weights, Array, tuple[Iteration, ...]]:
        """Classification EM on the sample. It gives the weights that it adds, and the scores."""
        bounds = self._sample.bounds
        is_unlabeled = ~is_label(answers)
        is_seen = answers != HELD_OUT
        # The first E-step has only the user's labels.
        scores = _with_neighbours(by_labels, bounds, neighbours)
        partition = self._first_partition
        learned = {}
        history = []
        for _ in range(ITERATIONS):
            # C-step: each document fills a quota, so the rare class cannot vanish.
            previous = partition
            ranks = bounds.rank(scores)
            partition = np.where(is_unlabeled, ranks < self._quota, answers)
            # Where one sentence is wanted, the rest of a quota would drown it.
            credit = np.where(is_unlabeled, np.exp(-FADING * ranks / self._quota), 1)
            # M-step: fit the text to that partition, as far as the labels say that text matters.
            own = by_labels.copy()
            for name, view in self._views.items():
                weights, by_view = view.fit(credit * partition, is_seen)
                learned[name] = cem_weight * weights
                own += cem_weight * by_view
            # E-step: the labels and the text together.
            scores = _with_neighbours(own, bounds, neighbours)

            changed = np.count_nonzero(is_unlabeled & (partition != previous))
            inside = np.count_nonzero(is_unlabeled & (partition == IN))
            history.append(Iteration(log_likelihood(scores, partition), int(changed), int(inside)))
        return learned, scores, tuple(history)

    def _borrowed(self, parameters: Parameters, row: int) -> float:
        """What a row's score has from its neighbours'."""
        part = self._bounds.part([self._bounds.document[row]])
        alone = parameters | {NEIGHBOURS: np.asarray(0)}
        borrowed = self.apply(parameters)(part) - self.apply(alone)(part)
        return float(borrowed[self._bounds.index[row]])


def _with_neighbours(scores: Array, bounds: Bounds, weight: float) -> Array:
    """Wanted sentences come in runs, so each borrows from the two on either side."""
    centred = scores - bounds.mean(scores)
    near = bounds.shift(centred, 1) + bounds.shift(centred, -1)
    far = bounds.shift(centred, 2) + bounds.shift(centred, -2)
    return np.asarray(scores + weight * (near + far / 2))
