"""Simulated labeling: a reference answers the live loop's suggestions."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from semisum.core.arrays import EPSILON, Array
from semisum.core.corpus import Corpus
from semisum.core.errors import SemisumError
from semisum.core.labels import IN, OUT, is_label
from semisum.evaluation.metrics import Evaluator, has_both_classes
from semisum.learning.suggestions import PER_DOCUMENT, STRATEGIES
from semisum.learning.summarizer import Ranking, Settings, Summarizer

ASKABLE_SHARE = 2 / 3
SLOWER_EVERY = 50  # labels, after which refits come a document further apart
# Streams of random numbers, beside a seed.
ORDER = 1
MISTAKES = 2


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
    askable, evaluator = split(summarizer.corpus, seed)
    for ranking in ask_up_to(summarizer, settings, strategy, sorted(budgets), askable, seed, wrong):
        fit = ranking.fit
        asked = int(is_label(ranking.answers).sum())
        with_cem = evaluator.average_precision(fit.scores[evaluator.rows])
        without_cem = evaluator.average_precision(fit.supervised[evaluator.rows])
        yield Step(seed, asked, with_cem, without_cem)


def ask_up_to(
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
    order = shuffled(askable, seed)
    given = replies(corpus, seed, wrong)

    ranking = summarizer.rank(None, settings)
    asked = 0
    for budget in budgets:
        while asked < budget:
            # A refit after each document, and less often once a few labels change little.
            count = min(budget - asked, PER_DOCUMENT * (1 + asked // SLOWER_EVERY))
            suggestions = ranking.ask(STRATEGIES[strategy], order)
            rows = list(islice(chain.from_iterable(suggestions), count))
            if not rows:
                break
            answers = ranking.answers.copy()
            answers[rows] = given[rows]
            ranking = summarizer.rank(answers, settings)
            asked += len(rows)
        yield ranking


def shuffled(documents: Array, seed: int) -> Array:
    """The numbers of the documents in a mask, in the order to label them."""
    return np.random.default_rng([seed, ORDER]).permutation(np.flatnonzero(documents))


def replies(corpus: Corpus, seed: int, wrong: float) -> Array:
    """What the simulated user would say to each sentence."""
    truth = corpus.references()
    is_wrong = np.random.default_rng([seed, MISTAKES]).random(len(truth)) < wrong
    opposite = np.where(truth == IN, OUT, IN)
    return np.where(is_wrong, opposite, truth)


def split(corpus: Corpus, seed: int, share: float = ASKABLE_SHARE) -> tuple[Array, Evaluator]:
    """The documents that may be asked about, and an evaluator for the rest. Groups stay whole."""
    truth = corpus.references()
    documents = corpus.documents
    groups = [document.group or document.id for document in documents]
    referenced = np.array([bool(document.reference) for document in documents], dtype=bool)
    names = sorted({group for group, known in zip(groups, referenced, strict=True) if known})
    count = max(1, int(share * len(names) + EPSILON))
    chosen = set(np.random.default_rng(seed).permutation(names)[:count])
    askable = referenced & np.array([group in chosen for group in groups], dtype=bool)
    measured = ~askable & has_both_classes(truth, corpus.bounds)
    if not askable.any() or not measured.any():
        raise SemisumError(
            "This needs reference extracts or abstracts for several documents and groups."
        )
    return askable, Evaluator(truth, corpus.bounds, measured)
