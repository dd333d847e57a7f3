"""The papers' experiments: train on some documents' references, and measure on the others."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from semisum.arrays import HELD_OUT, UNLABELED, Array
from semisum.documents import Document
from semisum.errors import SemisumError
from semisum.evaluation import alignment, simulation
from semisum.evaluation.metrics import Judge
from semisum.evaluation.rouge import MEASURES, Rouge
from semisum.methods import find
from semisum.summarizer import Settings, Summarizer

EXAMPLES = 12  # measured documents whose extracts a result keeps


@dataclass(frozen=True)
class Trial:
    """One method on one split. It depends on the corpus and on nothing else."""

    settings: Settings
    seed: int = 0
    labeled: tuple[float, ...] = (1,)  # shares of the training documents; or see `strategy`
    train: float = 1 / 3
    lengths: tuple[float | None, ...] = (None,)  # of an extract, as shares; None is the reference's
    strategy: str | None = None  # simulates a session, and then `labeled` counts its labels
    rouge: str | None = "abstracts"  # or "extracts": what ROUGE is against, given the choice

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


class Experiment:
    """A corpus with references, which keeps its features from one trial to the next."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._given = list(documents)
        self.summarizer = Summarizer(alignment.with_extracts(self._given))
        self.corpus, self._rouge = self.summarizer.corpus, Rouge()
        self._references = cache(self._reference_texts)
        self._overlap = lru_cache(50_000)(self._rouge_of)  # most extracts recur

    def run(self, trial: Trial) -> list[Result]:
        training, judge = simulation.split(self.corpus, trial.seed, trial.train)
        steps = self._simulated(trial, training) if trial.strategy else self._swept(trial, training)
        return [
            self._measure(trial, labeled, length, judge, *step)
            for labeled, step in zip(trial.labeled, steps, strict=True)
            for length in trial.lengths
        ]

    def _swept(self, trial: Trial, training: Array) -> Iterator[tuple[Array, Array]]:
        """Each ratio labels the documents of the smaller ones, and some more."""
        bounds, truth = self.corpus.bounds, self.corpus.references()
        order = np.random.default_rng([trial.seed, 1]).permutation(np.flatnonzero(training))
        # A document that has no reference cannot be measured on, but is unlabeled text.
        unlabeled = np.where(training[bounds.document] | (truth < 0), UNLABELED, HELD_OUT)
        learns, scores = find(trial.settings.method).learns_from != "none", None
        for share in trial.labeled:
            labeled = order[: max(share > 0, round(share * len(order))) * learns]
            answers = np.where(np.isin(bounds.document, labeled), truth, unlabeled).astype(np.int8)
            if learns or scores is None:
                scores = self.summarizer.rank(answers, trial.settings).fit.scores
            yield answers, scores

    def _simulated(self, trial: Trial, training: Array) -> Iterator[tuple[Array, Array]]:
        budgets, strategy = map(int, trial.labeled), str(trial.strategy)
        session = simulation.session(
            self.summarizer, trial.settings, strategy, budgets, training, trial.seed
        )
        return ((ranking.answers, ranking.fit.scores) for ranking in session)

    def _measure(
        self,
        trial: Trial,
        labeled: float,
        length: float | None,
        judge: Judge,
        answers: Array,
        scores: Array,
    ) -> Result:
        bounds, scores = self.corpus.bounds, scores[judge.rows]
        taken = judge.extract(scores, length)
        rows = judge.rows[taken]
        numbers, starts = np.unique(bounds.document[rows], return_index=True)
        indices = np.split(bounds.index[rows], starts[1:])
        extracts = {n: tuple(i.tolist()) for n, i in zip(numbers.tolist(), indices, strict=True)}
        measures = {
            "documents": float((bounds.sum(answers >= 0) > 0).sum()),
            "labels": float((answers >= 0).sum()),
            "average_precision": judge.average_precision(scores),
            **judge.agreement(taken),
        }
        if trial.rouge:
            each = [self._overlap(trial.rouge, *extract) for extract in extracts.items()]
            measures |= {name: float(np.mean([e[name] for e in each])) for name in MEASURES}
        examples = {self.corpus.documents[n].id: list(extracts[n]) for n in numbers[:EXAMPLES]}
        return Result(trial, labeled, length, measures, judge.precision_recall(scores), examples)

    def _rouge_of(self, against: str, number: int, indices: tuple[int, ...]) -> dict[str, float]:
        document = self._given[number]
        summary = replace(document, spans=document.spans[list(indices)]).texts()
        return self._rouge.score(summary, self._references(against, number))

    def _reference_texts(self, against: str, number: int) -> list[list[str]]:
        document = self._given[number]
        extracts = [alignment.extract(document)] if document.reference else []
        abstracts = alignment.abstracts(document)
        return (abstracts or extracts) if against == "abstracts" else (extracts or abstracts)
