"""Two-view Classification EM, the default. docs/methods.md gives the reasons."""

from functools import partial

import numpy as np

from semisum.core.arrays import EPSILON, Array, Bounds, Part
from semisum.core.labels import HELD_OUT, IN, is_label
from semisum.learning.features import Features, wording
from semisum.learning.methods.bayes import log_likelihood
from semisum.learning.methods.explanation import TwoViewExplanation
from semisum.learning.methods.fit import Fit, Iteration, Parameters, Score
from semisum.learning.methods.user_model import Posterior, UserModel

ITERATIONS = 2  # each further one mostly confirms its own guesses
QUOTA = 0.85  # times the square root of a document's length
WORD_MODEL_WEIGHT = 1.1
TALK_DISCOUNT = 0.5  # the wording of talk says less than that of prose
NEIGHBOUR_WEIGHT = 0.12
ASK_AT = 0.5  # log-odds; a little above even, because a yes is rarer and tells more than a no
SAMPLE = 30_000  # sentences for the C- and M-steps, so that a refit does not grow with the corpus
CURVATURE = 3.75  # of the M-step's loss, times the partition's variance; more is a shorter step

# The names of a fit's parameters, in model files.
WEIGHTS = "dense"
PHRASE_WEIGHTS = "phrases"
OFFSET = "offset"
USES_TEXT = "reads"


class TwoViewCEM:
    def __init__(self, features: Features, description: str) -> None:
        self._bounds = features.bounds
        self._user = UserModel(features, description)
        self._sample = _sample_of(features.bounds)
        self._design = self._user.design(self._sample.rows)
        self._phrases = self._design.phrases
        self._spread = wording.spread(self._phrases)
        self._phrase_means = self._phrases.mean(axis=0)
        share_of_talk = float(features.spoken.mean())
        self._word_model_weight = WORD_MODEL_WEIGHT * (1 - TALK_DISCOUNT * share_of_talk)
        self._quota = np.round(QUOTA * np.sqrt(self._sample.bounds.size))
        before_labels = self._design.log_odds(self._user.before_labels().weights)
        self._first_partition = self._best(before_labels)

    def fit(self, answers: Array) -> Fit:
        posterior = self._user.fit(answers)
        word_weights, history = self._iterate(posterior, answers[self._sample.rows])
        supervised = {WEIGHTS: posterior.weights, USES_TEXT: np.asarray(posterior.uses_text)}
        if posterior.phrase_weights is not None:
            supervised[PHRASE_WEIGHTS] = posterior.phrase_weights
        parameters = supervised | {
            PHRASE_WEIGHTS: word_weights + supervised.get(PHRASE_WEIGHTS, 0),
            OFFSET: np.asarray(-word_weights @ self._phrase_means),
        }
        borrowed = partial(self._borrowed, parameters)
        return Fit(
            self._bounds,
            self.apply(parameters),
            self.apply(supervised),
            uncertainty=lambda scores, _: -np.abs(scores - ASK_AT),
            history=history,
            covariance=posterior.covariance,
            explanation=TwoViewExplanation(posterior, word_weights, borrowed),
            parameters=parameters,
        )

    def apply(self, parameters: Parameters) -> Score:
        def score(part: Part) -> Array:
            design = self._user.design(part.rows)
            own = design.log_odds(parameters[WEIGHTS], parameters.get(PHRASE_WEIGHTS))
            own += parameters.get(OFFSET, 0)
            return _with_neighbours(own, part.bounds, float(parameters[USES_TEXT]))

        return score

    def _iterate(self, posterior: Posterior, answers: Array) -> tuple[Array, tuple[Iteration, ...]]:
        """Classification EM on the sample. It gives the word model's weights."""
        bounds = self._sample.bounds
        uses_text = posterior.uses_text
        word_model_weight = self._word_model_weight * uses_text
        is_unlabeled = ~is_label(answers)
        is_seen = answers != HELD_OUT
        # The first E-step has only the user's labels.
        by_labels = self._design.log_odds(posterior.weights, posterior.phrase_weights)
        scores = _with_neighbours(by_labels, bounds, uses_text)
        partition = self._first_partition
        history = []
        for _ in range(ITERATIONS):
            # C-step: each document fills a quota, so the rare class cannot vanish.
            previous = partition
            partition = np.where(is_unlabeled, self._best(scores), answers)
            # M-step: fit the wording to that partition, as far as the labels say wording matters.
            weights, word_scores = self._word_model(partition, is_seen, word_model_weight)
            # E-step: both views together.
            scores = _with_neighbours(by_labels + word_scores, bounds, uses_text)

            changed = np.count_nonzero(is_unlabeled & (partition != previous))
            inside = np.count_nonzero(is_unlabeled & (partition == IN))
            history.append(Iteration(log_likelihood(scores, partition), int(changed), int(inside)))
        return weights, tuple(history)

    def _borrowed(self, parameters: Parameters, row: int) -> float:
        """What a row's score has from its neighbours'."""
        part = self._bounds.part([self._bounds.document[row]])
        alone = parameters | {USES_TEXT: np.asarray(0)}
        borrowed = self.apply(parameters)(part) - self.apply(alone)(part)
        return float(borrowed[self._bounds.index[row]])

    def _best(self, scores: Array) -> Array:
        return np.asarray(self._sample.bounds.rank(scores) < self._quota)

    def _word_model(self, partition: Array, is_seen: Array, weight: float) -> tuple[Array, Array]:
        """Phrase weights and their scores, by one conjugate-gradient step on a ridge regression.

        Further steps would learn the partition by heart, and so nothing new.
        """
        seen = np.count_nonzero(is_seen)
        share = float(partition[is_seen].sum() / max(1, seen))
        curvature = CURVATURE * share * (1 - share) * float(seen / len(is_seen))
        residuals = np.where(is_seen, partition - share, 0).astype(np.float32)
        gradient = self._phrases.T @ residuals
        direction = gradient / (curvature * self._spread + 1)
        change = self._phrases @ direction
        change -= change.mean()
        bend = curvature * change @ change + direction @ direction + EPSILON
        step = gradient @ direction / bend
        return weight * step * direction, weight * step * change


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
