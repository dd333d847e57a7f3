"""Two-view Classification EM, the default. docs/methods.md gives the reasons."""

from functools import partial

import numpy as np

from semisum.arrays import HELD_OUT, Array, Bounds, Part
from semisum.features import Features, wording
from semisum.methods.bayes import log_likelihood
from semisum.methods.explanation import TwoViewExplanation
from semisum.methods.fit import Fit, Iteration, Parameters, Score
from semisum.methods.taste import Taste

ITERATIONS = 2  # each further one mostly confirms its own guesses
QUOTA = 0.85  # times the square root of a document's length
WORD_MODEL_WEIGHT = 1.1
TALK_DISCOUNT = 0.5  # the wording of talk says less than that of prose
NEIGHBOUR_WEIGHT = 0.12
ASK_AT = 0.5  # log-odds; a little above even, because a yes is rarer and tells more than a no
SAMPLE = 30_000  # sentences for the C- and M-steps, so that a refit does not grow with the corpus


class TwoViewCEM:
    def __init__(self, features: Features, description: str) -> None:
        self._bounds = bounds = features.bounds
        self._taste = Taste(features, description)
        shuffled = np.random.default_rng(0).permutation(len(bounds))
        taken = np.sort(shuffled[Bounds(bounds.sizes[shuffled]).starts < SAMPLE])
        self._sample = bounds.part(taken if len(taken) < len(bounds) else None)
        self._table = self._taste.table(self._sample.rows)
        self._phrases = self._table.phrases
        self._spread, self._means = wording.spread(self._phrases), self._phrases.mean(axis=0)
        self._weight = WORD_MODEL_WEIGHT * (1 - TALK_DISCOUNT * float(features.spoken.mean()))
        self._quota = np.round(QUOTA * np.sqrt(self._sample.bounds.size))
        self._start = self._best(self._table.log_odds(self._taste.fit(np.zeros(0)).weights))

    def fit(self, answers: Array) -> Fit:
        posterior, (rows, bounds) = self._taste.fit(answers), self._sample
        answers, reads = answers[rows], posterior.reads
        unlabeled, seen = answers < 0, answers != HELD_OUT
        # The first E-step has only the user's labels.
        by_labels = self._table.log_odds(posterior.weights, posterior.phrase_weights)
        scores, partition, history = _with_neighbours(by_labels, bounds, reads), self._start, []
        for _ in range(ITERATIONS):
            # C-step: each document fills a quota, so the rare class cannot vanish.
            previous, partition = partition, np.where(unlabeled, self._best(scores), answers)
            # M-step: fit the wording to that partition, as far as the labels say wording matters.
            weights, word_scores = self._word_model(partition, seen, self._weight * reads)
            # E-step: both views together.
            scores = _with_neighbours(by_labels + word_scores, bounds, reads)
            changed, inside = (partition != previous)[unlabeled].sum(), partition[unlabeled].sum()
            history.append(Iteration(log_likelihood(scores, partition), int(changed), int(inside)))

        supervised = {"dense": posterior.weights, "reads": np.asarray(reads)}
        if posterior.phrase_weights is not None:
            supervised["phrases"] = posterior.phrase_weights
        parameters = supervised | {
            "phrases": weights + supervised.get("phrases", 0),
            "offset": np.asarray(-weights @ self._means),
        }
        return Fit(
            self._bounds,
            self.apply(parameters),
            self.apply(supervised),
            doubt=lambda scores, _: -np.abs(scores - ASK_AT),
            history=tuple(history),
            covariance=posterior.covariance,
            explanation=TwoViewExplanation(posterior, weights, partial(self._borrowed, parameters)),
            parameters=parameters,
        )

    def apply(self, parameters: Parameters) -> Score:
        def score(part: Part) -> Array:
            table = self._taste.table(part.rows)
            own = table.log_odds(parameters["dense"], parameters.get("phrases"))
            own += parameters.get("offset", 0)
            return _with_neighbours(own, part.bounds, float(parameters["reads"]))

        return score

    def _borrowed(self, parameters: Parameters, row: int) -> float:
        part, alone = self._bounds.part([self._bounds.document[row]]), {"reads": np.asarray(0)}
        borrowed = self.apply(parameters)(part) - self.apply(parameters | alone)(part)
        return float(borrowed[self._bounds.index[row]])

    def _best(self, scores: Array) -> Array:
        return np.asarray(self._sample.bounds.rank(scores) < self._quota)

    def _word_model(self, partition: Array, seen: Array, weight: float) -> tuple[Array, Array]:
        """Phrase weights and their scores, by one conjugate-gradient step on a ridge regression.

        Further steps would learn the partition by heart, and so nothing new.
        """
        share = float(partition[seen].sum() / max(1, seen.sum()))
        curvature = 3.75 * share * (1 - share) * float(seen.mean())
        gradient = self._phrases.T @ ((partition - share) * seen).astype(np.float32)
        direction = gradient / (curvature * self._spread + 1)
        change = self._phrases @ direction
        change -= change.mean()
        step = gradient @ direction / (curvature * change @ change + direction @ direction + 1e-9)
        return weight * step * direction, weight * step * change


def _with_neighbours(scores: Array, bounds: Bounds, weight: float) -> Array:
    """Wanted sentences come in runs, so each borrows from the two on either side."""
    centred = scores - bounds.mean(scores)
    near, far = (bounds.shift(centred, by) + bounds.shift(centred, -by) for by in (1, 2))
    return np.asarray(scores + NEIGHBOUR_WEIGHT * weight * (near + far / 2))
