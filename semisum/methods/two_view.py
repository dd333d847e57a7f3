"""Two-view Classification EM, the default. docs/methods.md gives the reasons."""

import numpy as np

from semisum.arrays import HELD_OUT, UNLABELED, Array
from semisum.features import Features
from semisum.methods.bayes import log_likelihood
from semisum.methods.explanation import TwoViewExplanation
from semisum.methods.fit import Fit, Iteration, Parameters
from semisum.methods.taste import Taste

ITERATIONS = 2  # each further one mostly confirms its own guesses
QUOTA = 0.85  # times the square root of a document's length
WORD_MODEL_WEIGHT = 1.1
NEIGHBOUR_WEIGHT = 0.12
ASK_AT = 0.5  # log-odds; a little above even, because a yes is rarer and tells more than a no


class TwoViewCEM:
    def __init__(self, features: Features, description: str) -> None:
        self._bounds, self._phrases = features.bounds, features.phrases
        self._spread, self._phrase_means = features.spread, self._phrases.mean(axis=0)
        self._taste = Taste(features, description)
        self._quota = np.round(QUOTA * np.sqrt(self._bounds.size))
        no_labels = np.full(self._bounds.total, UNLABELED)
        self._start = self._best(self._taste.fit(no_labels).log_odds)

    def fit(self, answers: Array) -> Fit:
        unlabeled, seen, posterior = answers < 0, answers != HELD_OUT, self._taste.fit(answers)
        # The first E-step has only the user's labels.
        scores = supervised = self._with_neighbours(posterior.log_odds, posterior.reads)
        partition, history = self._start, []
        for _ in range(ITERATIONS):
            # C-step: each document fills a quota, so the rare class cannot vanish.
            previous, partition = partition, np.where(unlabeled, self._best(scores), answers)
            # M-step: fit the wording to that partition, as far as the labels say wording matters.
            weights, word_scores = self._word_model(
                partition, seen, WORD_MODEL_WEIGHT * posterior.reads
            )
            # E-step: both views together.
            scores = self._with_neighbours(posterior.log_odds + word_scores, posterior.reads)
            changed, inside = (partition != previous)[unlabeled].sum(), partition[unlabeled].sum()
            history.append(Iteration(log_likelihood(scores, partition), int(changed), int(inside)))
        return Fit(
            scores,
            supervised,
            doubt=-np.abs(scores - ASK_AT),
            history=tuple(history),
            covariance=posterior.covariance,
            explanation=TwoViewExplanation(posterior, weights, word_scores, scores),
            parameters={
                "dense": posterior.weights,
                "phrases": weights
                + (0 if posterior.phrase_weights is None else posterior.phrase_weights),
                "offset": np.asarray(-weights @ self._phrase_means),
                "reads": np.asarray(posterior.reads),
            },
        )

    def apply(self, parameters: Parameters) -> Array:
        log_odds = self._taste.log_odds(parameters["dense"], parameters["phrases"])
        return self._with_neighbours(log_odds + parameters["offset"], float(parameters["reads"]))

    def _best(self, scores: Array) -> Array:
        return np.asarray(self._bounds.rank(scores) < self._quota)

    def _word_model(self, partition: Array, seen: Array, weight: float) -> tuple[Array, Array]:
        """Phrase weights and their scores, by one conjugate-gradient step on a ridge regression.

        Further steps would learn the partition by heart, and so nothing new.
        """
        share = float(partition[seen].mean())
        curvature = 3.75 * share * (1 - share) * float(seen.mean())
        gradient = self._phrases.T @ ((partition - share) * seen).astype(np.float32)
        direction = gradient / (curvature * self._spread + 1)
        change = self._phrases @ direction
        change -= change.mean()
        step = gradient @ direction / (curvature * change @ change + direction @ direction + 1e-9)
        return weight * step * direction, weight * step * change

    def _with_neighbours(self, scores: Array, weight: float) -> Array:
        """Wanted sentences come in runs, so each borrows from the two on either side."""
        centred, shift = scores - self._bounds.mean(scores), self._bounds.shift
        near, far = (shift(centred, by) + shift(centred, -by) for by in (1, 2))
        return np.asarray(scores + NEIGHBOUR_WEIGHT * weight * (near + far / 2))
