"""The papers' tables and figures, as trials to run and ways to lay out their results."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from semisum.evaluation.comparison import Row
from semisum.evaluation.experiment import Trial
from semisum.learning.methods import DEFAULT_METHOD, METHODS
from semisum.learning.summarizer import Settings

RATIOS = (0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1)
SWEPT = (DEFAULT_METHOD, "logistic-cem", "generative-cem")
BUDGETS = (0, 10, 25, 50, 100, 200)
STRATEGIES = ("suggested", "random", "documents")
FIRST_TABLE = (
    "random",
    "lead",
    "similarity",
    "naive-bayes",
    "generative-cem",
    "logistic-cem",
    DEFAULT_METHOD,
)
LENGTHS = (0.1, 0.2, 0.3, 0.5)
MIN_GAIN = 0.01  # in average precision; less is noise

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


def sweep(seeds: int, encoder: str | None = None) -> list[Trial]:
    """Seed by seed, so that every line can be drawn early."""
    settings = dict.fromkeys([Settings(encoder=encoder), *map(Settings, SWEPT)])
    return [
        Trial(each, seed, RATIOS, rouge=None, is_paired=True)
        for seed in range(seeds)
        for each in settings
    ]


def sessions(seeds: int, encoder: str | None = None) -> list[Trial]:
    settings = Settings(encoder=encoder)
    return [
        Trial(settings, seed, BUDGETS, strategy=strategy, rouge=None, is_paired=True)
        for seed in range(seeds)
        for strategy in STRATEGIES
    ]


def first_table(seeds: int) -> list[Trial]:
    return [Trial(Settings(m), seed, rouge=None) for seed in range(seeds) for m in FIRST_TABLE]


def second_tables(seeds: int) -> list[Trial]:
    """The paper trains on half of the documents, and its references are people's extracts."""
    methods = dict.fromkeys(m for table in SECOND_TABLES.values() for m in table.values())
    trials = []
    for seed, method in product(range(seeds), methods):
        # A method that is told the summary ratio needs a trial for each.
        groups = [(length,) for length in LENGTHS] if "{}" in method else [LENGTHS]
        for lengths in groups:
            settings = Settings(method.format(*lengths))
            trials.append(Trial(settings, seed, train=0.5, lengths=lengths, rouge="extracts"))
    return trials


def second_table(title: str, rows: Iterable[Row]) -> dict[str, list[Row | None]]:
    """For each system, its row at each summary ratio, where that has been measured."""
    found = {(row["method"], row["ratio"]): row for row in rows}
    return {
        system: [found.get((method.format(length), length)) for length in LENGTHS]
        for system, method in SECOND_TABLES[title].items()
    }


def distinct(line: Iterable[Row]) -> list[Row]:
    """Of one line. In a small corpus, several ratios or budgets come to the same labels."""
    by_labels: dict[float, Row] = {}
    for row in line:
        by_labels.setdefault(row["labels"], row)
    return list(by_labels.values())


class Gain(NamedTuple):
    start: Row
    half: Row  # the first that has half of the gain from start to end
    most: Row  # nine tenths
    end: Row


def gain(line: Sequence[Row]) -> Gain | None:
    """Of one line, from its fewest labels to its most. None if labels gain nothing beyond noise."""
    start = line[0]["average_precision"]
    end = line[-1]["average_precision"]
    if end - start < MIN_GAIN:
        return None

    def first_with(share: float) -> Row:
        level = start + share * (end - start)
        return next(row for row in line if row["average_precision"] >= level)

    return Gain(start=line[0], half=first_with(0.5), most=first_with(0.9), end=line[-1])
