"""Simulated labeling: a reference answers the live loop's questions."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from semisum.arrays import Array
from semisum.corpus import Corpus
from semisum.errors import SemisumError
from semisum.evaluation.metrics import Judge, has_both_classes
from semisum.suggestions import PER_DOCUMENT, STRATEGIES
from semisum.summarizer import Ranking, Settings, Summarizer


class Step(NamedTuple):
    seed: int
    labels: int
    average_precision: float
    without_cem: float  # the same model and labels, without the C- and M-steps


def simulate(
    summarizer: Summarizer,
    settings: Settings,
    strategy: str,
    budgets: Iterable[int],
    seed: int,
    wrong: float = 0,
) -> Iterator[Step]:
    """Ask about two thirds of the documents, and measure on the rest at each budget."""
    askable, judge = split(summarizer.corpus, seed)
    for ranking in session(summarizer, settings, strategy, sorted(budgets), askable, seed, wrong):
        fit, asked = ranking.fit, int((ranking.answers >= 0).sum())
        measured = (judge.average_precision(s[judge.rows]) for s in (fit.scores, fit.supervised))
        yield Step(seed, asked, *measured)


def session(
    summarizer: Summarizer,
    settings: Settings,
    strategy: str,
    budgets: Iterable[int],
    askable: Array,
    seed: int,
    wrong: float = 0,
) -> Iterator[Ranking]:
    """The ranking at each budget, in a session that asks about the documents in a mask."""
    if strategy not in STRATEGIES:
        raise SemisumError(f"There is no strategy {strategy!r}. Use {', '.join(STRATEGIES)}.")
    if not 0 <= wrong <= 1:
        raise SemisumError(f"The share of wrong answers is from 0 to 1, not {wrong!r}.")
    corpus = summarizer.corpus
    order = np.random.default_rng([seed, 1]).permutation(np.flatnonzero(askable))
    given = replies(corpus, seed, wrong)

    ranking, asked = summarizer.rank(None, settings), 0
    for budget in budgets:
        while asked < budget:
            # A refit after each document, and less often once a few labels change little.
            count = min(budget - asked, PER_DOCUMENT * (1 + asked // 50))
            questions = STRATEGIES[strategy](ranking.fit, ranking.answers, corpus.bounds, order)
            if not (rows := list(islice(chain.from_iterable(questions), count))):
                break
            answers = ranking.answers.copy()
            answers[rows] = given[rows]
            ranking, asked = summarizer.rank(answers, settings), asked + len(rows)
        yield ranking


def replies(corpus: Corpus, seed: int, wrong: float) -> Array:
    """What the simulated user would say to each sentence."""
    truth = corpus.references()
    return np.where(np.random.default_rng([seed, 2]).random(len(truth)) < wrong, 1 - truth, truth)


def split(corpus: Corpus, seed: int, share: float = 2 / 3) -> tuple[Array, Judge]:
    """The documents that may be asked about, and a judge for the rest. Groups stay whole."""
    truth, documents = corpus.references(), corpus.documents
    groups = [document.group or document.id for document in documents]
    referenced = np.array([bool(document.reference) for document in documents], dtype=bool)
    names = sorted({group for group, known in zip(groups, referenced, strict=True) if known})
    count = max(1, int(share * len(names) + 1e-9))
    chosen = set(np.random.default_rng(seed).permutation(names)[:count])
    askable = referenced & np.array([group in chosen for group in groups], dtype=bool)
    measured = ~askable & has_both_classes(truth, corpus.bounds)
    if not askable.any() or not measured.any():
        raise SemisumError(
            "This needs reference extracts or abstracts for several documents and groups."
        )
    return askable, Judge(truth, corpus.bounds, measured)
