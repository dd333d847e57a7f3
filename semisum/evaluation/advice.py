"""Whether more labels are worth their time. docs/quality.md gives what these rules lead to."""

from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array, Bounds
from semisum.core.labels import IN, OUT, UNLABELED
from semisum.evaluation.evidence import Evidence
from semisum.evaluation.gauges import PossibleTruths
from semisum.learning.summarizer import Summarizer

MIN_LABELS = {IN: 50, OUT: 10}
TOP = 3
SETTLED_CHANGE = 0.12
SETTLED_MOVEMENT = 0.025


class Advice(NamedTuple):
    stop: bool
    reason: str
    change: float | None = None  # the share of top sentences that the later half of labels changed
    movement: float | None = None  # how far that half moved a document's average precision


def advise(summarizer: Summarizer, evidence: Evidence) -> Advice:
    """It goes by what the later half of the labels did: as many again do about as much."""
    if UNLABELED not in summarizer.scope.narrowed(evidence.answers):
        return Advice(True, "Every sentence has an answer.")
    labels = len(evidence.labeled)
    if reason := _too_few(evidence.answers, labels):
        return Advice(False, reason)
    truths = PossibleTruths(summarizer, evidence)
    now = truths.replay.after(labels).with_cem
    halfway = truths.replay.after(labels // 2).with_cem
    change = _change(now, halfway, truths.replay.part.bounds)

    last = f"The last {labels - labels // 2:,} labels"
    replaced = f"{last} replaced {change:.0%} of each document's top {TOP} sentences"
    if change > SETTLED_CHANGE or not truths.is_usable:
        return Advice(
            False, f"{replaced}. That is settled at {SETTLED_CHANGE:.0%} or less.", change
        )
    movement = truths.movement(now, halfway)
    moved = f"moved a document's average precision by about {movement:.3f}"
    if movement > SETTLED_MOVEMENT:
        reason = f"{last} {moved}. That is settled at {SETTLED_MOVEMENT} or less."
        return Advice(False, reason, change, movement)
    reason = f"{replaced}, and {moved}. As many labels again would likely add little."
    return Advice(True, reason, change, movement)


def _too_few(answers: Array, labels: int) -> str | None:
    for answer, least in MIN_LABELS.items():
        count = np.count_nonzero(answers == answer)
        if count < least:
            word = "yes" if answer == IN else "no"
            return (
                f'Of your {labels:,} labels, {count} say "{word}". Below {least}, '
                "a curve that looks flat often rises again."
            )
    return None


def _change(now: Array, halfway: Array, bounds: Bounds) -> float:
    best = bounds.best(now, TOP)
    return float((best & ~bounds.best(halfway, TOP)).sum() / best.sum())
