"""A figure to quote, from check documents, and advice on when to stop."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array, thinning
from semisum.core.labels import ANSWER_NAMES, IN, LABELS, UNLABELED, is_label
from semisum.evaluation.intervals import Interval, bounded, margin
from semisum.evaluation.metrics import Evaluator, has_both_classes, unseen
from semisum.learning.methods.fit import LARGE, Score
from semisum.learning.selection import Length
from semisum.learning.summarizer import Ranking, Settings

CONFIDENCE = 0.9
ENOUGH_CHECKS = 10
# docs/quality.md gives what these lead to.
MIN_LABELS = 200
MIN_OF_EACH = 10  # of "in" and of "out"
TOP = 3
SETTLED_CHANGE = 0.2


class Advice(NamedTuple):
    stop: bool
    reason: str
    change: float | None = None  # the share of top sentences that the later half of labels changed


class Difference(NamedTuple):
    """Of two average precisions on the same documents."""

    mean: float
    interval: Interval


@dataclass(frozen=True)
class Figures:
    """Means over the check documents, with 90% intervals. All are None while there are none."""

    average_precision: float | None = None
    interval: Interval | None = None
    recall: float | None = None  # the share of the user's picks that a summary holds
    recall_interval: Interval | None = None


@dataclass(frozen=True, kw_only=True)
class Quality(Figures):
    documents: int
    left_out: int = 0  # checks that do not count, because a copy or a member of their group trains
    sentences: int  # in the summaries that `recall` is of
    lead: Figures = Figures()
    without_unlabeled: Figures = Figures()
    unlabeled_gain: Difference | None = None
    advice: Advice


def measure(
    ranking: Ranking, settings: Settings, order: list[int], checks: Array, sentences: int
) -> Quality:
    """`order` holds the labeled rows, oldest first, and `checks` the check documents' answers."""
    labeled = [row for row in dict.fromkeys(order) if ranking.answers[row] in LABELS]
    earlier = ranking.answers.copy()
    earlier[labeled[len(labeled) // 2 :]] = UNLABELED
    fit = ranking.fit
    halfway = ranking.summarizer.rank(earlier, settings).fit
    fair = unseen(checks, ranking.answers, ranking.corpus)
    left_out = int(ranking.corpus.holding(np.flatnonzero(fair != checks)).sum())
    checked = _Checked(ranking, ranking.summarizer.scope.to_measure(fair), sentences)
    advice = _advise(ranking, halfway.score, len(labeled), checked.gain(fit.score, halfway.score))
    if not checked.numbers:
        return Quality(documents=0, left_out=left_out, sentences=sentences, advice=advice)
    return Quality(
        **vars(checked.figures(fit.score)),
        documents=len(checked.numbers),
        left_out=left_out,
        sentences=sentences,
        lead=checked.figures(lambda part: -part.bounds.index.astype(float)),
        without_unlabeled=checked.figures(fit.without_cem),
        unlabeled_gain=checked.gain(fit.score, fit.without_cem),
        advice=advice,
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

    def gain(self, score: Score, other: Score) -> Difference | None:
        if len(self.numbers) < 2:
            return None
        gains = self._precisions(score) - self._precisions(other)
        mean = float(gains.mean())
        half = margin(gains, CONFIDENCE) or 0
        return Difference(mean, (mean - half, mean + half))

    def _precisions(self, score: Score) -> Array:
        is_checked = is_label(self._checks[self._part.rows])
        return self._evaluator.average_precisions(score(self._part)[is_checked])


def _advise(ranking: Ranking, halfway: Score, labels: int, rise: Difference | None) -> Advice:
    if UNLABELED not in ranking.summarizer.scope.narrowed(ranking.answers):
        return Advice(True, "Every sentence has an answer.")
    if labels < MIN_LABELS:
        return Advice(
            False,
            f"You have {labels:,} labels. Below {MIN_LABELS}, a curve that looks flat often rises "
            "again.",
        )
    for answer in LABELS:
        word = ANSWER_NAMES[answer]
        count = np.count_nonzero(ranking.answers == answer)
        if count < MIN_OF_EACH:
            return Advice(
                False,
                f'Of your {labels:,} labels, {count} say "{word}". Below {MIN_OF_EACH}, summaries '
                "stay the same because the model has too little to learn from.",
            )
    change = _change(ranking, halfway)
    changed = (
        f"The last {labels - labels // 2:,} labels replaced {change:.0%} of each document's top "
        f"{TOP} sentences"
    )
    if change > SETTLED_CHANGE:
        return Advice(False, f"{changed}. That is settled at {SETTLED_CHANGE:.0%} or less.", change)
    if rise and min(rise.interval) > 0:
        still = f"but still raised average precision on the check documents, by {rise.mean:.2f}"
        return Advice(False, f"{changed}, {still}.", change)
    flat = ", and the check documents show no clear rise" if rise else ""
    return Advice(True, f"{changed}{flat}. As many labels again would likely add little.", change)


def _change(ranking: Ranking, halfway: Score) -> float:
    bounds = ranking.corpus.bounds
    part = bounds.part(np.arange(len(bounds))[thinning(bounds.total, LARGE)])
    now = part.bounds.best(ranking.fit.score(part), TOP)
    then = part.bounds.best(halfway(part), TOP)
    return float((now & ~then).sum() / now.sum())
