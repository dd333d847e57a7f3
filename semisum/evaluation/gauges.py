"""What a replay's scores are measured against: a truth that is known, or many that are possible."""

from typing import NamedTuple, Protocol

import numpy as np
from scipy.special import ndtri

from semisum.core.arrays import EPSILON, Array, Bounds
from semisum.core.labels import IN, OUT, UNLABELED, is_label
from semisum.evaluation.correction import Column, corrected, draw_weights
from semisum.evaluation.evidence import Evidence
from semisum.evaluation.intervals import CONFIDENCE, Estimate, around, bounded, margin
from semisum.evaluation.metrics import Evaluator
from semisum.evaluation.replay import Replay
from semisum.learning.methods.calibration import USUAL_SKEW, skew_of
from semisum.learning.summarizer import Summarizer

SAMPLE = 15_000  # sentences that an estimate is made on
TRUTHS = 60
DEVIATIONS = ndtri((1 + CONFIDENCE) / 2)  # in half an interval
# docs/quality.md gives the errors that the rest lead to.
LABEL_CREDIT = 0.5  # a label was asked for being hard, so it says less than a drawn answer
ALL_LABELS_CREDIT = 12  # at most, since that bias does not shrink with more of them
TOGETHER = 0.65  # the share of a document's sentences that share one throw: picks come together
STEEPER = 0.2  # chances are too flat,
STEEPER_PER_SKEW = 0.45  # and more so where a few scores stand far out
SKEWS = 0, 2.5
PIVOT = -2  # the log-odds that a steeper slope leaves as they are
MODEL_ERROR = 0.08  # in average precision, which no number of drawn answers takes away


class PrecisionRecall(NamedTuple):
    precision: Array
    recall: Array
    margin: Array  # of the precision


class Gauge(Protocol):
    """Scores are for a replay's part. None stands for a random order."""

    def average_precision(self, scores: Array | None) -> Estimate: ...

    def precision_recall(self, scores: Array | None) -> PrecisionRecall: ...


class KnownTruth:
    """Documents that were read in full. The intervals are for which documents those were."""

    def __init__(self, truth: Array, bounds: Bounds) -> None:
        self._evaluator = Evaluator(truth, bounds, np.ones(len(bounds), dtype=bool))

    def average_precision(self, scores: Array | None) -> Estimate:
        each = self._evaluator.average_precisions(_of_rows(scores, self._evaluator))
        return Estimate(float(each.mean()), bounded(each, CONFIDENCE))

    def precision_recall(self, scores: Array | None) -> PrecisionRecall:
        scores = _of_rows(scores, self._evaluator)
        precision, recall = self._evaluator.precision_recall(scores)
        found, taken = self._evaluator.counts(scores)
        # The interval of a ratio, from how far each document is from it.
        errors = (found - precision[:, None] * taken) / taken.mean(axis=1, keepdims=True)
        return PrecisionRecall(precision, recall, np.array([margin(e, CONFIDENCE) for e in errors]))


class PossibleTruths:
    """Every unanswered sentence is guessed many times, by chances that the answers have corrected.

    The intervals are for how much those guesses differ.
    """

    def __init__(self, summarizer: Summarizer, evidence: Evidence) -> None:
        corpus = summarizer.corpus
        drawn, credit = evidence.by_lot(corpus)
        is_trained_on = is_label(evidence.answers) & (credit == 0)
        truth = np.where(is_trained_on, evidence.answers, drawn)
        label_credit = min(LABEL_CREDIT, ALL_LABELS_CREDIT / max(1, is_trained_on.sum()))
        credit = np.where(is_trained_on, label_credit, credit) * summarizer.scope.holds
        sample = _some_documents(summarizer)
        answered = corpus.holding(np.flatnonzero(credit))
        self.replay = Replay(summarizer, evidence, sample | answered)

        rows, bounds = self.replay.part
        takes_part = summarizer.scope.holds[rows]
        in_sample = sample[sample | answered]
        self._evaluator = Evaluator(np.where(takes_part, OUT, UNLABELED), bounds, in_sample)
        measured = self._evaluator.rows
        log_odds = self.replay.log_odds()
        columns = _columns(self.replay, log_odds, takes_part)
        rng = np.random.default_rng(0)
        weights = draw_weights(columns, log_odds, truth[rows], credit[rows], TRUTHS, rng)
        chances = corrected(columns, log_odds, weights, measured)
        guesses = _throws(bounds.document[measured], rng) < chances
        known = evidence.known()[rows][measured]
        truths = np.where(is_label(known), known == IN, guesses)
        self._truths = truths[truths.any(axis=1)].astype(float)
        self._model_error = MODEL_ERROR * np.mean(~is_label(known))

    def average_precision(self, scores: Array | None) -> Estimate:
        scores = _of_rows(scores, self._evaluator)
        each = np.array([self._evaluator.average_precision(scores, t) for t in self._truths])
        deviation = np.hypot(each.std(), self._model_error)
        return around(each.mean(), DEVIATIONS * deviation).within(0, 1)

    def movement(self, scores: Array, earlier: Array) -> float:
        """How far a document's average precision has moved on the mean, either way."""
        rows = self._evaluator.rows
        now = [self._evaluator.average_precisions(scores[rows], t) for t in self._truths]
        then = [self._evaluator.average_precisions(earlier[rows], t) for t in self._truths]
        return float(np.abs(np.concatenate(now) - np.concatenate(then)).mean())

    def precision_recall(self, scores: Array | None) -> PrecisionRecall:
        scores = _of_rows(scores, self._evaluator)
        curves = [self._evaluator.precision_recall(scores, truth) for truth in self._truths]
        precisions, recalls = np.array(curves).swapaxes(0, 1)
        margins = DEVIATIONS * precisions.std(axis=0)
        return PrecisionRecall(precisions.mean(axis=0), recalls.mean(axis=0), margins)

    @property
    def documents(self) -> int:
        return len(np.unique(self.replay.part.bounds.document[self._evaluator.rows]))

    @property
    def is_usable(self) -> bool:
        """It is not if none of the truths has a wanted sentence."""
        return bool(len(self._truths))


def _of_rows(scores: Array | None, evaluator: Evaluator) -> Array | None:
    return None if scores is None else scores[evaluator.rows]


def _some_documents(summarizer: Summarizer) -> Array:
    """A mask of random documents, until they have SAMPLE sentences."""
    shuffled = np.argsort(summarizer.corpus.check_draws)
    sentences_before = Bounds(summarizer.scope.corpus.bounds.sizes[shuffled]).starts
    mask = np.zeros(len(shuffled), dtype=bool)
    mask[shuffled[sentences_before < SAMPLE]] = True
    return mask


def _columns(replay: Replay, log_odds: Array, takes_part: Array) -> list[Column]:
    """Every line of the chart is among them, so that the answers can favour any over the model."""

    def standard(scores: Array) -> Array:
        usual = scores[takes_part]
        return np.asarray((scores - usual.mean()) / (usual.std() + EPSILON))

    def against_model(scores: Array) -> Array:
        return np.asarray(standard(scores) - standard(log_odds))

    labels = len(replay.labeled)
    skew = np.clip(skew_of(log_odds[takes_part]), *SKEWS) - USUAL_SKEW
    return [
        Column(np.ones(len(log_odds)), deviation=0.8),
        Column(log_odds - PIVOT, deviation=0.4, mean=STEEPER + STEEPER_PER_SKEW * skew),
        Column(against_model(replay.after(0).with_cem), deviation=0.3),
        Column(against_model(replay.after(labels // 2).with_cem), deviation=0.4),
        Column(against_model(replay.after(labels).with_cem), deviation=0.4),
        Column(against_model(replay.after(labels).without_cem), deviation=0.4),
        Column(1 / (replay.part.bounds.index + 1), deviation=0.6),
    ]


def _throws(documents: Array, rng: np.random.Generator) -> Array:
    """For each truth, a number from 0 to 1 for each of some sentences of these documents."""
    shape = TRUTHS, len(documents)
    shared = rng.random((TRUTHS, documents.max() + 1))[:, documents]
    return np.where(rng.random(shape) < TOGETHER, shared, rng.random(shape))
