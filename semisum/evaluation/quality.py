"""The figures to quote: from spot checks, and from documents that were read in full."""

from dataclasses import dataclass, replace

import numpy as np

from semisum.core.arrays import Array
from semisum.core.labels import IN, is_label
from semisum.evaluation import automatic
from semisum.evaluation.advice import Advice, advise
from semisum.evaluation.automatic import Automatic
from semisum.evaluation.evidence import Evidence
from semisum.evaluation.intervals import CONFIDENCE, Estimate, Interval, around, bounded, margin
from semisum.evaluation.metrics import Evaluator, has_both_classes
from semisum.learning.methods import find
from semisum.learning.methods.fit import Score
from semisum.learning.selection import AUTO, Length, SentenceCount
from semisum.learning.summarizer import Ranking, Summarizer


@dataclass(frozen=True)
class Figures:
    """Means over the check documents, with 90% intervals. All are None while there are none."""

    average_precision: float | None = None
    interval: Interval | None = None
    recall: float | None = None  # the share of the user's picks that a summary holds
    recall_interval: Interval | None = None


@dataclass(frozen=True, kw_only=True)
class Quality:
    """docs/library.md describes it."""

    documents: int  # checked, also those in which nothing was picked
    with_picks: int  # those of them that can tell a good ranking from a bad one
    left_out: int  # checks that do not count, because a copy or a member of their group trains
    spot_checks: int
    automatic: Automatic | None
    fixed_sentences: int  # in the summaries that the next three are of
    fixed: Figures = Figures()
    lead: Figures = Figures()
    without_unlabeled: Figures = Figures()
    unlabeled_gain: Estimate | None = None
    advice: Advice

    @property
    def average_precision(self) -> float | None:
        return self.fixed.average_precision

    @property
    def interval(self) -> Interval | None:
        return self.fixed.interval

    @property
    def precision(self) -> float | None:
        return self._precision.mean if self._precision else None

    @property
    def precision_interval(self) -> Interval | None:
        return self._precision.interval if self._precision else None

    @property
    def sentences(self) -> SentenceCount:
        """In the summaries that `recall` is of."""
        return AUTO if self._spot_recall else self.fixed_sentences

    @property
    def recall(self) -> float | None:
        return self._spot_recall.mean if self._spot_recall else self.fixed.recall

    @property
    def recall_interval(self) -> Interval | None:
        return self._spot_recall.interval if self._spot_recall else self.fixed.recall_interval

    @property
    def _precision(self) -> Estimate | None:
        return self.automatic.precision if self.automatic else None

    @property
    def _spot_recall(self) -> Estimate | None:
        return self.automatic.recall if self.automatic and self.spot_checks else None


def measure(summarizer: Summarizer, evidence: Evidence) -> Quality:
    corpus = summarizer.corpus
    ranking = summarizer.rank_once(evidence.answers, evidence.settings)
    fair = evidence.fair_checks(corpus)
    checked = _Checked(ranking, summarizer.scope.to_measure(fair), evidence.sentences)
    quality = Quality(
        documents=int(corpus.holding(np.flatnonzero(is_label(fair))).sum()),
        with_picks=len(checked.numbers),
        left_out=int(corpus.holding(np.flatnonzero(fair != evidence.checks)).sum()),
        spot_checks=evidence.spot_checks,
        automatic=automatic.measure(summarizer, evidence),
        fixed_sentences=evidence.sentences,
        advice=advise(summarizer, evidence),
    )
    if not checked.numbers:
        return quality
    fit = ranking.fit
    has_cem = find(evidence.settings.method).has_cem
    return replace(
        quality,
        fixed=checked.figures(fit.score),
        lead=checked.figures(lambda part: -part.bounds.index.astype(float)),
        without_unlabeled=checked.figures(fit.without_cem),
        unlabeled_gain=checked.gain(fit.score, fit.without_cem) if has_cem else None,
    )


class _Checked:
    """The check documents that have both a pick and a sentence left out."""

    def __init__(self, ranking: Ranking, checks: Array, sentences: int) -> None:
        self._ranking = ranking
        self._checks = checks
        self._length = Length(sentences)
        bounds = ranking.corpus.bounds
        usable = has_both_classes(checks, bounds)
        self.numbers = np.flatnonzero(usable).tolist()
        self._part = bounds.part(self.numbers)
        self._evaluator = Evaluator(checks, bounds, usable)

    def figures(self, score: Score) -> Figures:
        ranking = self._ranking
        precisions = self._precisions(score)
        recalls = []
        for number in self.numbers:
            document = ranking.corpus.documents[number]
            scores = score(ranking.corpus.bounds.part([number]))
            picks = self._checks[ranking.corpus.rows(document.id)] == IN
            summary = ranking.summary(document.id, self._length, scores)
            recalls.append(picks[[s.index for s in summary.sentences]].sum() / picks.sum())
        return Figures(
            float(precisions.mean()),
            bounded(precisions, CONFIDENCE),
            float(np.mean(recalls)),
            bounded(np.array(recalls), CONFIDENCE),
        )

    def gain(self, score: Score, other: Score) -> Estimate | None:
        if len(self.numbers) < 2:
            return None
        gains = self._precisions(score) - self._precisions(other)
        return around(gains.mean(), margin(gains, CONFIDENCE) or 0)

    def _precisions(self, score: Score) -> Array:
        is_checked = is_label(self._checks[self._part.rows])
        return self._evaluator.average_precisions(score(self._part)[is_checked])
