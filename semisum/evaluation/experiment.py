"""The papers' experiments: train on some documents' references, and measure on the others."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.labels import HELD_OUT, UNLABELED, is_label
from semisum.evaluation import alignment, simulation
from semisum.evaluation.metrics import Evaluator
from semisum.evaluation.rouge import MEASURES, Rouge
from semisum.learning.methods import find
from semisum.learning.methods.fit import Fit
from semisum.learning.summarizer import NO_CACHES, Caches, Settings, Summarizer

EXAMPLES = 12  # measured documents whose extracts a result keeps
TRAINING_SHARE = 1 / 3
REMEMBERED = 50_000  # extracts with their ROUGE, since most of them recur


@dataclass(frozen=True)
class Trial:
    """One method on one split. It depends on the corpus and on nothing else."""

    settings: Settings
    seed: int = 0
    labeled: tuple[float, ...] = (1,)  # shares of the training documents; or see `strategy`
    train: float = TRAINING_SHARE
    lengths: tuple[float | None, ...] = (None,)  # of an extract, as shares; None is the reference's
    strategy: str | None = None  # simulates a session, and then `labeled` counts its labels
    rouge: str | None = "abstracts"  # or "extracts": what ROUGE is against, given the choice
    is_paired: bool = False  # then the same fits are also measured without their C- and M-steps

    def __post_init__(self) -> None:
        if not self.strategy and not all(0 <= share <= 1 for share in self.labeled):
            raise SemisumError("A labeled ratio is from 0 to 1, such as 0.1 for a tenth.")
        if not 0 < self.train < 1:
            raise SemisumError(f"The training share is between 0 and 1, not {self.train!r}.")
        if not all(length is None or 0 < length <= 1 for length in self.lengths):
            raise SemisumError("The ratio must be above 0 and at most 1.")


class Result(NamedTuple):
    trial: Trial
    labeled: float
    length: float | None
    measures: dict[str, float]
    curve: tuple[Array, Array]  # precision and recall
    examples: dict[str, list[int]]
    has_cem: bool = True  # False for the second result of a pair


class _Step(NamedTuple):
    labeled: float  # as the trial names it
    answers: Array
    fit: Fit
    ratio: float  # the share that was really labeled: no document can be labeled in part


class Experiment:
    """A corpus with references, which keeps its features from one trial to the next."""

    def __init__(self, documents: Iterable[Document], caches: Caches = NO_CACHES) -> None:
        self._given = list(documents)
        self.summarizer = Summarizer(alignment.with_extracts(self._given), caches)
        self.corpus = self.summarizer.corpus
        self._rouge = Rouge()
        self._references = cache(self._reference_texts)
        self._overlap = lru_cache(REMEMBERED)(self._rouge_of)

    def run(self, trial: Trial) -> list[Result]:
        training, evaluator = simulation.split(self.corpus, trial.seed, trial.train)
        steps = self._simulated(trial, training) if trial.strategy else self._swept(trial, training)
        return [
            self._measure(trial, step, length, evaluator, has_cem)
            for step in steps
            for length in trial.lengths
            for has_cem in ((True, False) if trial.is_paired else (True,))
        ]

    def _swept(self, trial: Trial, training: Array) -> Iterator[_Step]:
        """Each ratio labels the documents of the smaller ones, and some more."""
        bounds = self.corpus.bounds
        truth = self.corpus.references()
        order = simulation.shuffled(training, trial.seed)
        # A document that has no reference cannot be measured on, but is unlabeled text.
        unlabeled = np.where(training[bounds.document] | ~is_label(truth), UNLABELED, HELD_OUT)
        learns = find(trial.settings.method).learns_from != "none"
        fit = None
        for share in trial.labeled:
            count = max(1, round(share * len(order))) if share > 0 else 0
            labeled = order[: count if learns else 0]
            answers = np.where(np.isin(bounds.document, labeled), truth, unlabeled).astype(np.int8)
            if learns or fit is None:
                fit = self.summarizer.rank(answers, trial.settings).fit
            yield _Step(share, answers, fit, count / len(order))

    def _simulated(self, trial: Trial, training: Array) -> Iterator[_Step]:
        budgets = map(int, trial.labeled)
        strategy = str(trial.strategy)
        rankings = simulation.ask_up_to(
            self.summarizer, trial.settings, strategy, budgets, training, trial.seed
        )
        sentences = self.corpus.bounds.sizes[training].sum()
        for budget, ranking in zip(trial.labeled, rankings, strict=True):
            ratio = float(is_label(ranking.answers).sum() / sentences)
            yield _Step(budget, ranking.answers, ranking.fit, ratio)

    def _measure(
        self, trial: Trial, step: _Step, length: float | None, evaluator: Evaluator, has_cem: bool
    ) -> Result:
        bounds = self.corpus.bounds
        scores = (step.fit.scores if has_cem else step.fit.supervised)[evaluator.rows]
        taken = evaluator.extract(scores, length)
        rows = evaluator.rows[taken]
        numbers, starts = np.unique(bounds.document[rows], return_index=True)
        indices = np.split(bounds.index[rows], starts[1:])
        extracts = {n: tuple(i.tolist()) for n, i in zip(numbers.tolist(), indices, strict=True)}
        measures = {
            "documents": float(np.count_nonzero(bounds.sum(is_label(step.answers)))),
            "labels": float(is_label(step.answers).sum()),
            "labeled_ratio": step.ratio,
            "average_precision": evaluator.average_precision(scores),
            **evaluator.agreement(taken),
        }
        if trial.rouge:
            each = [self._overlap(trial.rouge, *extract) for extract in extracts.items()]
            measures |= {name: float(np.mean([e[name] for e in each])) for name in MEASURES}
        examples = {self.corpus.documents[n].id: list(extracts[n]) for n in numbers[:EXAMPLES]}
        curve = evaluator.precision_recall(scores)
        return Result(trial, step.labeled, length, measures, curve, examples, has_cem)

    def _rouge_of(self, against: str, number: int, indices: tuple[int, ...]) -> dict[str, float]:
        document = self._given[number]
        summary = replace(document, spans=document.spans[list(indices)]).texts()
        return self._rouge.score(summary, self._references(against, number))

    def _reference_texts(self, against: str, number: int) -> list[list[str]]:
        document = self._given[number]
        extracts = [alignment.extract(document)] if document.reference else []
        abstracts = alignment.abstracts(document)
        return (abstracts or extracts) if against == "abstracts" else (extracts or abstracts)
