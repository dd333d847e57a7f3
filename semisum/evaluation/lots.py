"""Which sentences are drawn for spot checks, and in which order.

Each sentence keeps one random number for good, and the lowest are drawn first. So after the model
has changed, earlier answers still count where they fall, and the next draws fill the gaps.
"""

from typing import NamedTuple, Self

import numpy as np

from semisum.core.arrays import Array, highest
from semisum.core.labels import UNLABELED, is_label
from semisum.learning.summarizer import Ranking

ROUND = 40  # answers; the first round is drawn from the summaries alone
LEFT_OUT_SHARE = 0.75  # of the later draws
# A sentence that was left out is drawn in proportion to this power of its chance. At 1, hardly any
# draw would test the many unlikely ones, and at 0 hardly any would find a miss.
CHANCE_POWER = 0.75


class Draw(NamedTuple):
    """Rows in the order in which they are drawn, whether they have an answer or not."""

    taken: Array  # of the automatic summaries, each with the same probability
    left_out: Array

    @classmethod
    def of(cls, lots: Array, chances: Array, is_taken: Array, is_open: Array, count: int) -> Self:
        """The first `count` on each side, among the rows that are open."""
        taken = np.flatnonzero(is_open & is_taken)
        left_out = np.flatnonzero(is_open & ~is_taken)
        # The shortest of exponential waits falls to each in proportion to its rate.
        waits = -np.log1p(-lots[left_out]) / chances[left_out] ** CHANCE_POWER
        return cls(taken[highest(-lots[taken], count)], left_out[highest(-waits, count)])

    def in_turn(self) -> Array:
        own_turns = (np.arange(len(self.taken)) - ROUND + 1) / (1 - LEFT_OUT_SHARE)
        other_turns = (np.arange(len(self.left_out)) + 1) / LEFT_OUT_SHARE
        turns = np.concatenate([own_turns, other_turns])
        return np.asarray(np.concatenate(self)[np.argsort(turns, kind="stable")])


def next_rows(ranking: Ranking, reach: int, spots: Array, checks: Array, count: int) -> Array:
    """The next few to ask about. One that a check of its document has answered is passed."""
    is_answered = (spots != UNLABELED) | (checks != UNLABELED)
    # A labeled sentence is certain, and so is one that is set aside.
    is_open = (ranking.all_chances > 0) & ~is_label(ranking.answers)
    enough = int(is_answered.sum()) + count
    draw = Draw.of(
        ranking.corpus.lots, ranking.all_chances, ranking.matches(reach), is_open, enough
    )
    rows = draw.in_turn()
    return np.asarray(rows[~is_answered[rows]][:count])
