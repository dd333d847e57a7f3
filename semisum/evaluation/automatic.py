"""Precision and recall of the automatic summaries, from spot checks and check documents."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from semisum.core.arrays import Array
from semisum.core.labels import IN, UNLABELED, is_label
from semisum.evaluation import lots
from semisum.evaluation.correction import Column, corrected, draw_weights
from semisum.evaluation.evidence import Evidence
from semisum.evaluation.intervals import CONFIDENCE, Estimate
from semisum.learning.methods import DEFAULT_METHOD
from semisum.learning.selection import AUTO, Length
from semisum.learning.summarizer import Ranking, Summarizer

MIN_ANSWERS = 10  # for a figure
MIN_TAKEN = 3  # of those, in today's summaries
DRAWS = 2000
UNANIMOUS_DRAWS = 120  # just enough to be the end of an interval
GROUPS = 100  # of sentences with about the same chance
TAIL = 2  # log-odds below the cut, where the unlikely sentences start


class Automatic(NamedTuple):
    """Each figure is None until there are enough answers for it."""

    sentences: int  # in all the automatic summaries
    precision: Estimate | None = None
    recall: Estimate | None = None

    def __str__(self) -> str:
        if not self.precision:
            return ""
        text = f"About {self.precision.as_share()} of the sentences given are wanted."
        if self.recall:
            text += f" About {self.recall.rest().as_share()} of what is wanted is missed."
        return text


def measure(summarizer: Summarizer, evidence: Evidence) -> Automatic | None:
    """None while nothing that was drawn by lot has an answer."""
    truth, credit = evidence.by_lot(summarizer.corpus)
    if not credit.any():
        return None
    settings = replace(evidence.settings, method=DEFAULT_METHOD)
    ranking = summarizer.rank_once(evidence.answers, settings)
    is_taken = _taken(ranking, evidence.reach)
    known = evidence.known()
    is_open = ~is_label(known) & summarizer.scope.holds
    credit = credit * summarizer.scope.holds
    is_drawn = credit > 0

    # A drawn sentence that was labeled later is judged by a model that does not know its label.
    blind = ranking
    if is_label(evidence.answers[is_drawn]).any():
        blind = summarizer.rank(np.where(is_drawn, UNLABELED, evidence.answers), settings)
    log_odds = blind.log_odds(blind.fit.scores)
    above_cut = log_odds - logit(blind.least_chance(evidence.reach))
    columns = _columns(above_cut)
    rng = np.random.default_rng(0)
    weights = draw_weights(columns, log_odds, truth, credit, DRAWS, rng)

    def wanted(side: Array) -> Array:
        """How many of these sentences are wanted, under each set of weights."""
        middles, sizes = _groups(np.flatnonzero(side & is_open), log_odds)
        unknown = rng.binomial(sizes, corrected(columns, log_odds, weights, middles))
        answers = np.unique(truth[side & is_drawn])
        if len(answers) == 1:  # then the rest may all be the same, which no log-odds can say
            unknown[:UNANIMOUS_DRAWS] = sizes * (answers == IN)
        return np.asarray(np.count_nonzero(known[side] == IN) + unknown.sum(axis=1))

    found = wanted(is_taken)
    missed = wanted(~is_taken)
    figures = Automatic(int(is_taken.sum()))
    has_enough = is_drawn.sum() >= MIN_ANSWERS and is_drawn[above_cut >= 0].sum() >= MIN_TAKEN
    if not has_enough and is_open[is_taken].any():
        return figures
    if is_taken.any():
        figures = figures._replace(precision=_estimate(found / is_taken.sum()))
    if _reaches_left_out(ranking, is_taken, is_open, is_drawn) and (found + missed).any():
        figures = figures._replace(recall=_estimate(found / np.maximum(1, found + missed)))
    return figures


def _taken(ranking: Ranking, reach: int) -> Array:
    """A mask of the rows in the automatic summaries: the matches, without their copies."""
    corpus = ranking.corpus
    is_taken = ranking.matches(reach)
    length = Length(AUTO, reach=reach)
    for number in np.flatnonzero(corpus.bounds.sum(is_taken) > 1).tolist():
        rows = corpus.bounds.rows(number)
        chosen = ranking.chosen(corpus.documents[number].id, length, ranking.fit.scores[rows])
        is_taken[rows] = False
        is_taken[rows][chosen] = True
    return is_taken


def _columns(above_cut: Array) -> list[Column]:
    """Each side of the cut has its own level and slope. docs/quality.md gives the coverage."""
    is_above = above_cut >= 0
    return [
        Column(np.ones(len(above_cut)), deviation=0.6),
        Column(is_above, deviation=2),  # so wide that the answers alone decide the precision
        Column(~is_above, deviation=0.8),
        Column(above_cut * is_above, deviation=0.5, mean=0.2),
        Column(above_cut * ~is_above, deviation=0.5, mean=0.2),
        Column(np.minimum(above_cut + TAIL, 0), deviation=0.4),
    ]


def _groups(rows: Array, log_odds: Array) -> tuple[Array, Array]:
    """Each group's middle row, and its size. A group is narrow in log-odds."""
    rows = rows[np.argsort(log_odds[rows])]
    sizes, _ = np.histogram(log_odds[rows], GROUPS)
    sizes = sizes[sizes > 0]
    return rows[sizes.cumsum() - (sizes + 1) // 2], sizes


def _reaches_left_out(ranking: Ranking, is_taken: Array, is_open: Array, is_drawn: Array) -> bool:
    """Answers about an earlier model's summaries are no sample of what this one leaves out."""
    if not is_open[~is_taken].any():
        return True
    may_be_drawn = (is_open | is_drawn) & (ranking.all_chances > 0)
    corpus = ranking.corpus
    draw = lots.Draw.of(corpus.lots, ranking.all_chances, is_taken, may_be_drawn, lots.ROUND)
    is_sampled = is_drawn[draw.left_out].sum() >= MIN_ANSWERS
    return bool(is_sampled or is_drawn[~is_taken].sum() > lots.ROUND)


def _estimate(draws: Array) -> Estimate:
    low, middle, high = np.quantile(draws, [(1 - CONFIDENCE) / 2, 0.5, (1 + CONFIDENCE) / 2])
    return Estimate(float(middle), (float(low), float(high)))
