"""How good a snapshot's model is: on check documents, on the labels, and on references."""

from collections.abc import Iterable, Iterator, Sequence

from semisum.core.documents import Document, Sentence
from semisum.core.labels import Kind, no_answers
from semisum.evaluation import lots, simulation
from semisum.evaluation.alignment import with_extracts
from semisum.evaluation.evidence import Evidence
from semisum.labeling.actions import FIRST_QUESTION
from semisum.learning.methods import DEFAULT_METHOD
from semisum.learning.summarizer import Summarizer
from semisum.project.settings import ASPECT, REACH, SUMMARY_SENTENCES
from semisum.project.snapshot import Snapshot


def evidence_of(snapshot: Snapshot) -> Evidence:
    answers = snapshot.answers
    votes = snapshot.oldest_first(answers.labels(Kind.LABEL, Kind.SETTLEMENT))
    aspect = snapshot.setting(ASPECT)
    references = no_answers(len(answers.training))
    if aspect or snapshot.question == FIRST_QUESTION:  # or else they are another question's
        references = snapshot.corpus.references(aspect)
    return Evidence(
        snapshot.fit_settings,
        answers.training,
        [row for row, _ in votes],
        answers.checks,
        answers.spots,
        references,
        snapshot.setting(SUMMARY_SENTENCES),
        snapshot.setting(REACH),
    )


def next_spot_checks(snapshot: Snapshot, count: int) -> list[Sentence]:
    if not snapshot.corpus.documents:
        return []
    answers = snapshot.answers
    ranking = snapshot.ranking(DEFAULT_METHOD)
    rows = lots.next_rows(ranking, snapshot.setting(REACH), answers.spots, answers.checks, count)
    return [snapshot.corpus.sentence(row) for row in rows]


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
