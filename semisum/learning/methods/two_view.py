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
from semisum.learning.methods.design import MEANING, PHRASES, Design, Rows, Weights
from semisum.learning.methods.explanation import TwoViewExplanation
from semisum.learning.methods.fit import Belief, Fit, Iteration, Parameters, Score
from semisum.learning.methods.views import MeaningView, View, WordingView

ITERATIONS = 2  # each further one mostly confirms its own guesses
QUOTA = 0.6  # times the square root of a document's length
WORDING_WEIGHT = 1.1
TALK_DISCOUNT = 0.5  # the wording of talk says less than that of prose
MEANING_DEVIATION = 0.3  # of what the M-step adds to the scores by meaning
NEIGHBOUR_WEIGHT = 0.12
SAMPLE = 30_000  # sentences for the C- and M-steps, so that a refit does not grow with the corpus

# A fit's parameters are the weights of each group of columns, and these.
OFFSET = "offset"
USES_TEXT = "reads"


class TwoViewCEM:
    def __init__(
        self, features: Features, description: str, meaning: Meaning | None = None
    ) -> None:
        self._bounds = features.bounds
        self._design = Design(features, description, meaning)
        self._sample = _sample_of(features.bounds)
        self._rows = Rows(self._design, self._sample.rows)
        share_of_talk = float(features.spoken.mean())
        wording_weight = WORDING_WEIGHT * (1 - TALK_DISCOUNT * share_of_talk)
        self._views: dict[str, View] = {PHRASES: WordingView(self._rows[PHRASES], wording_weight)}
        if meaning:
            self._views[MEANING] = MeaningView(self._rows[MEANING], MEANING_DEVIATION)
        self._quota = np.round(QUOTA * np.sqrt(self._sample.bounds.size))
        before_labels = user_model.fit(self._design, no_answers(0))
        self._first_partition = self._best(self._rows.log_odds(before_labels.weights))

    def fit(self, answers: Array) -> Fit:
        posterior = user_model.fit(self._design, answers)
        uses_text = posterior.expected(lambda user: user.uses_text)
        by_labels = self._rows.log_odds(posterior.weights)
        learned, scores, history = self._iterate(by_labels, uses_text, answers[self._sample.rows])

        supervised = {**posterior.weights, USES_TEXT: np.asarray(uses_text)}
        parameters = dict(supervised)
        parameters[OFFSET] = np.zeros(())
        for name, weights in learned.items():
            parameters[name] = weights + supervised.get(name, 0)
            parameters[OFFSET] -= weights @ self._views[name].means
        ask_at = posterior.expected(lambda user: user.ask_at)
        borrowed = partial(self._borrowed, parameters)
        return Fit(
            self._bounds,
            self.apply(parameters),
            self.apply(supervised),
            uncertainty=lambda scores, _: -np.abs(scores - ask_at),
            history=history,
            belief=Belief(ask_at, posterior.covariance, self._design.is_described),
            chances=Calibration.of(scores, by_labels, len(posterior.labeled)).chances,
            explanation=TwoViewExplanation(posterior, learned, borrowed),
            parameters=parameters,
        )

    def apply(self, parameters: Parameters) -> Score:
        weights = dict(parameters)
        offset = weights.pop(OFFSET, 0)
        uses_text = float(weights.pop(USES_TEXT))

        def score(part: Part) -> Array:
            own = Rows(self._design, part.rows).log_odds(weights) + offset
            return _with_neighbours(own, part.bounds, uses_text)

        return score

    def _iterate(
        self, by_labels: Array, uses_text: float, answers: Array
    ) -> tuple[Weights, Array, tuple[Iteration, ...]]:
        """Classification EM on the sample. It gives the weights that it adds, and the scores."""
        bounds = self._sample.bounds
        is_unlabeled = ~is_label(answers)
        is_seen = answers != HELD_OUT
        # The first E-step has only the user's labels.
        scores = _with_neighbours(by_labels, bounds, uses_text)
        partition = self._first_partition
        learned = {}
        history = []
        for _ in range(ITERATIONS):
            # C-step: each document fills a quota, so the rare class cannot vanish.
            previous = partition
            partition = np.where(is_unlabeled, self._best(scores), answers)
            # M-step: fit the text to that partition, as far as the labels say that text matters.
            own = by_labels.copy()
            for name, view in self._views.items():
                weights, by_view = view.fit(partition, is_seen)
                learned[name] = uses_text * weights
                own += uses_text * by_view
            # E-step: the labels and the text together.
            scores = _with_neighbours(own, bounds, uses_text)

            changed = np.count_nonzero(is_unlabeled & (partition != previous))
            inside = np.count_nonzero(is_unlabeled & (partition == IN))
            history.append(Iteration(log_likelihood(scores, partition), int(changed), int(inside)))
        return learned, scores, tuple(history)

    def _borrowed(self, parameters: Parameters, row: int) -> float:
        """What a row's score has from its neighbours'."""
        part = self._bounds.part([self._bounds.document[row]])
        alone = parameters | {USES_TEXT: np.asarray(0)}
        borrowed = self.apply(parameters)(part) - self.apply(alone)(part)
        return float(borrowed[self._bounds.index[row]])

    def _best(self, scores: Array) -> Array:
        return np.asarray(self._sample.bounds.rank(scores) < self._quota)


def _sample_of(bounds: Bounds) -> Part:
    """Random whole documents, until they have SAMPLE sentences."""
    shuffled = np.random.default_rng(0).permutation(len(bounds))
    sentences_before = Bounds(bounds.sizes[shuffled]).starts
    taken = np.sort(shuffled[sentences_before < SAMPLE])
    return bounds.part(taken if len(taken) < len(bounds) else None)


def _with_neighbours(scores: Array, bounds: Bounds, weight: float) -> Array:
    """Wanted sentences come in runs, so each borrows from the two on either side."""
    centred = scores - bounds.mean(scores)
    near = bounds.shift(centred, 1) + bounds.shift(centred, -1)
    far = bounds.shift(centred, 2) + bounds.shift(centred, -2)
    return np.asarray(scores + NEIGHBOUR_WEIGHT * weight * (near + far / 2))
