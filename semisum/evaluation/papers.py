"""The papers' tables and figures, as trials to run and ways to lay out their results."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from semisum.evaluation.comparison import Row
from semisum.evaluation.experiment import Trial
from semisum.methods import DEFAULT_METHOD, METHODS
from semisum.summarizer import Settings

RATIOS = (0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1)
SWEPT = (DEFAULT_METHOD, "logistic-cem", "generative-cem", "logistic")
BUDGETS = (0, 10, 25, 50, 100, 200)
STRATEGIES = ("suggested", "random", "documents")
FIRST_TABLE = ("random", "lead", "similarity", "naive-bayes", *SWEPT[2::-1])
LENGTHS = (0.1, 0.2, 0.3, 0.5)

_CLASSIFIERS = ("bayes", "svm", "crf")
_UNTRAINED = ("vsm", "lsa", "mmr", "significance", "lm", "tmm", "random")
# Lin and others (2008): each table's rows, as a title and a method. {} is the summary ratio.
SECOND_TABLES = {
    "Table 1: supervised, without and with the generative scores": {
        f"{METHODS[name].title}, {features} features": name + option
        for features, option in (("basic", ":features=basic"), ("complex", ""))
        for name in _CLASSIFIERS
    },
    "Table 2: supervised against unsupervised": {
        METHODS[name].title: name for name in (*_CLASSIFIERS, *_UNTRAINED, DEFAULT_METHOD)
    },
    "Table 3: trained on another method's labels": {
        f"{METHODS[name].title}, on {word} labels": f"{name}:labels={word.lower()}:share={{}}"
        for word in ("LM", "TMM", "random")
        for name in _CLASSIFIERS
    },
}


def sweep(seeds: int) -> list[Trial]:
    """Seed by seed, so that every line can be drawn early."""
    return [Trial(Settings(m), seed, RATIOS, rouge=None) for seed in range(seeds) for m in SWEPT]


def sessions(seeds: int) -> list[Trial]:
    return [
        Trial(Settings(), seed, BUDGETS, strategy=strategy, rouge=None)
        for seed in range(seeds)
        for strategy in STRATEGIES
    ]


def first_table(seeds: int) -> list[Trial]:
    return [Trial(Settings(m), seed, rouge=None) for seed in range(seeds) for m in FIRST_TABLE]


def second_tables(seeds: int) -> list[Trial]:
    """The paper trains on half of the documents, and its references are people's extracts."""
    methods = dict.fromkeys(m for table in SECOND_TABLES.values() for m in table.values())
    return [
        Trial(Settings(method.format(*lengths)), seed, (1,), 0.5, lengths, rouge="extracts")
        for seed in range(seeds)
        for method in methods
        for lengths in ([(length,) for length in LENGTHS] if "{}" in method else [LENGTHS])
    ]


def second_table(title: str, rows: Iterable[Row]) -> dict[str, list[Row | None]]:
    """For each system, its row at each summary ratio, where that has been measured."""
    found = {(row["method"], row["ratio"]): row for row in rows}
    return {
        system: [found.get((method.format(length), length)) for length in LENGTHS]
        for system, method in SECOND_TABLES[title].items()
    }


class Gain(NamedTuple):
    start: Row
    half: Row  # the first that has half of the gain from start to end
    most: Row  # nine tenths
    end: Row


def gain(line: Sequence[Row]) -> Gain | None:
    """Of one line, from its fewest labels to its most. None if labels gain nothing beyond noise."""
    start, end = line[0]["average_precision"], line[-1]["average_precision"]
    if end - start < 0.01:
        return None
    half, most = (
        next(row for row in line if row["average_precision"] >= start + part * (end - start))
        for part in (0.5, 0.9)
    )
    return Gain(line[0], half, most, line[-1])
