"""How good a snapshot's model is: on check documents, on the labels, and on references."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from semisum.core.arrays import Array
from semisum.core.documents import Document
from semisum.core.labels import Kind, no_answers
from semisum.evaluation import quality, simulation
from semisum.evaluation.alignment import with_extracts
from semisum.evaluation.curves import Curves, replay_curves
from semisum.labeling.actions import FIRST_QUESTION
from semisum.learning.summarizer import Settings, Summarizer
from semisum.project.settings import ASPECT, SUMMARY_SENTENCES
from semisum.project.snapshot import Snapshot


class Evidence(NamedTuple):
    """All that the figures depend on besides the text. It is small enough to send to a process."""

    settings: Settings
    sentences: int  # in a summary
    answers: Array
    order: list[int]  # the labeled rows, oldest first
    checks: Array
    aspect: str | None  # of the references; None if they are another question's

    @classmethod
    def of(cls, snapshot: Snapshot) -> Self:
        answers = snapshot.answers
        votes = snapshot.oldest_first(answers.labels(Kind.LABEL, Kind.SETTLEMENT))
        order = [row for row, _ in votes]
        sentences = snapshot.setting(SUMMARY_SENTENCES)
        aspect = snapshot.setting(ASPECT)
        has_references = aspect or snapshot.question == FIRST_QUESTION
        labels = answers.training, order, answers.checks
        return cls(snapshot.fit_settings, sentences, *labels, aspect if has_references else None)

    def quality(self, summarizer: Summarizer) -> quality.Quality:
        ranking = summarizer.rank_once(self.answers, self.settings)
        return quality.measure(ranking, self.settings, self.order, self.checks, self.sentences)

    def curves(self, summarizer: Summarizer) -> Curves | None:
        references = no_answers(len(self.answers))
        if self.aspect is not None:
            references = summarizer.corpus.references(self.aspect)
        labels = self.answers, self.order, self.checks
        return replay_curves(summarizer, self.settings, *labels, references)


def with_references(snapshot: Snapshot) -> list[Document]:
    """The documents, with the question's own references where it has some."""
    return [d.for_aspect(snapshot.setting(ASPECT)) for d in snapshot.corpus.documents]


def simulate(
    snapshot: Snapshot,
    budgets: Sequence[int],
    method: str | None,
    strategy: str,
    seeds: Iterable[int],
    wrong: float,
) -> Iterator[simulation.Step]:
    settings = snapshot.fit_settings_for(method)
    summarizer = snapshot.summarizer
    documents = with_references(snapshot)
    if snapshot.setting(ASPECT) or any(d.summaries and not d.reference for d in documents):
        summarizer = Summarizer(with_extracts(documents), summarizer.caches, summarizer.kinds)
    for seed in seeds:
        yield from simulation.simulate(summarizer, settings, strategy, budgets, seed, wrong)
