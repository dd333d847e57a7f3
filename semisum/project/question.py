"""What someone is after in a project's documents: the labels, and all that is made of them."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from semisum.core.arrays import Array
from semisum.core.documents import Sentence, Summary
from semisum.core.labels import SKIPPED, Kind, answer_of
from semisum.core.saving import StrPath
from semisum.evaluation import comparison, quality
from semisum.evaluation.agreement import Agreement
from semisum.evaluation.curves import Curves, replay_curves
from semisum.evaluation.quality import Quality
from semisum.formats.summaries import find_summary_format
from semisum.labeling import acts
from semisum.labeling.annotator import DEFAULT_ANNOTATOR
from semisum.labeling.sessions import Session, sessions_of
from semisum.learning.methods import DEFAULT_METHOD, METHODS
from semisum.learning.methods.fit import Iteration, Reason
from semisum.learning.model import Model
from semisum.learning.selection import Length, SentenceCount
from semisum.project import exporting, finding, measuring, review
from semisum.project.file import ProjectFile
from semisum.project.settings import (
    AUTOMATIC,
    DESCRIPTION,
    GUIDELINES,
    METHOD,
    REACH,
    SUMMARY_SENTENCES,
    Setting,
)
from semisum.project.snapshot import Snapshot

if TYPE_CHECKING:
    import pandas as pd

    from semisum.project.project import Project

T = TypeVar("T")


class Saved(Generic[T]):
    """A setting as an attribute, to read and to assign."""

    def __init__(self, setting: Setting[T]) -> None:
        self._setting = setting

    def __get__(self, owner: "Question | Project", _: type) -> T:
        return owner.file.snapshot(owner._key).setting(self._setting)

    def __set__(self, owner: "Question | Project", value: T) -> None:
        owner.file.set(self._setting, value, owner._key)


class Question:
    """Each call reads one snapshot, or commits one action. docs/library.md describes them."""

    def __init__(self, file: ProjectFile, key: str | None = None) -> None:
        self.file = file
        self._key = key  # None stands for whichever question is the first

    def snapshot(self) -> Snapshot:
        return self.file.snapshot(self._key)

    def _act(self, annotator: str, act: acts.Act, key: str | None = None) -> None:
        self.file.act(annotator, act, key, self._key)

    @property
    def name(self) -> str:
        return self.snapshot().name

    def rename(self, name: str) -> None:
        self.file.rename_question(self._key, name)

    def delete(self) -> None:
        """Take the question out of the project, with its labels and checks."""
        self.file.delete_question(self._key)

    method = Saved(METHOD)
    description = Saved(DESCRIPTION)
    summary_sentences = Saved(SUMMARY_SENTENCES)
    automatic = Saved(AUTOMATIC)
    reach = Saved(REACH)
    guidelines = Saved(GUIDELINES)

    # Labels

    def suggest(
        self, count: int = 3, documents: Iterable[str] | None = None, annotator: str | None = None
    ) -> list[Sentence]:
        """The sentences most worth asking about. A named annotator gets no one else's documents."""
        snapshot = self.snapshot()
        corpus = snapshot.corpus
        allowed = corpus.everything() if documents is None else corpus.mask(listed(documents))
        batches = snapshot.assignment(annotator).suggestions(snapshot.ranking(), allowed)
        rows = islice(chain.from_iterable(batches), max(0, count))
        return [corpus.sentence(row) for row in rows]

    def find(
        self, text: str | None = None, count: int = finding.COUNT, like: Sentence | None = None
    ) -> list[Sentence]:
        """Sentences of all documents that have this text or mean it, or are like that sentence."""
        snapshot = self.snapshot()
        passage = None if like is None else finding.Passage.of(like)
        rows = finding.find(snapshot, text, passage, count)
        return [snapshot.corpus.sentence(row) for row in rows]

    def label(
        self,
        document: str,
        index: int,
        value: bool | None,
        annotator: str = DEFAULT_ANNOTATOR,
        key: str | None = None,
    ) -> None:
        """Put a sentence in (True), leave it out (False), or clear its label (None)."""
        answer = answer_of(value)
        self._act(annotator, lambda by: acts.answer_sentence(by, document, index, answer), key)

    def skip(
        self, document: str, index: int, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None
    ) -> None:
        """Leave a sentence unlabeled, and do not suggest it again."""
        self._act(annotator, lambda by: acts.answer_sentence(by, document, index, SKIPPED), key)

    def leave_rest_out(
        self, document: str, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None
    ) -> None:
        """Label "out" what the annotator has not labeled. One undo takes it all back."""
        self._act(annotator, lambda by: acts.leave_rest_out(by, document), key)

    def undo(self, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None) -> None:
        """Take back the annotator's last answer to this question, or a later split or join."""
        self._act(annotator, acts.undo, key)

    def labels(self, checks: bool = False, final: bool = False) -> "pd.DataFrame":
        """Each annotator's current labels, in the order they were given.

        With `final`, each sentence has one: the label that trains.
        """
        return exporting.label_table(self.snapshot(), checks, final)

    def export(self, format: str = "jsonl") -> str:
        """Every document with this question's labels, as a file's text that `add` reads back."""
        return exporting.export([self.snapshot()], format)

    # Review

    def sessions(self) -> list[Session]:
        """Who labeled when, oldest first."""
        return sessions_of(self.snapshot().actions)

    def doubts(self, count: int = 20) -> list[review.Doubt]:
        """The labels that the model most doubts, other than the settled ones."""
        return review.doubts(self.snapshot(), count)

    def contradictions(self) -> list[tuple[Sentence, Sentence]]:
        """Near-identical sentences, of which the first is in and the second out."""
        return review.contradictions(self.snapshot())

    def agreement(self) -> Agreement:
        """How far annotators agree, on the sentences that two or more have labeled."""
        return review.annotator_agreement(self.snapshot())

    def disagreements(self) -> list[review.Disagreement]:
        """The sentences that annotators have labeled both ways."""
        return review.disagreements(self.snapshot())

    def settle(
        self, document: str, index: int, value: bool | None, annotator: str = DEFAULT_ANNOTATOR
    ) -> None:
        """Decide the label that trains, or with None leave it to the majority. Answers are kept."""
        answer = answer_of(value)
        self._act(
            annotator, lambda by: acts.answer_sentence(by, document, index, answer, Kind.SETTLEMENT)
        )

    # Summaries

    def scores(self, document: str) -> Array:
        """One score a sentence, given every label so far. Higher is better."""
        return self.snapshot().ranking().scores(document)

    def chances(self, document: str) -> Array:
        """For each sentence, the probability that it is wanted. It is the default method's."""
        return self.snapshot().ranking(DEFAULT_METHOD).chances(document)

    def summarize(
        self,
        sentences: SentenceCount | None = None,
        *,
        words: int | None = None,
        ratio: float | None = None,
        seconds: float | None = None,
        documents: Iterable[str] | None = None,
    ) -> list[Summary]:
        """A summary of each of these documents, or of all."""
        snapshot = self.snapshot()
        length = snapshot.length(Length(sentences, words, ratio, seconds))
        ids = None if documents is None else listed(documents)
        return snapshot.ranking_for(length).summaries(length, ids)

    def across(self, count: int = finding.COUNT) -> list[finding.Point]:
        """The best sentences of all documents, with those that say the same thing together."""
        return finding.across(self.snapshot(), count)

    def save_summaries(
        self,
        path: StrPath,
        summaries: Iterable[Summary] | None = None,
        format: str | None = None,
        full_text: bool = False,
    ) -> None:
        """Write these summaries, or all, to a file. The format defaults to its ending."""
        snapshot = self.snapshot()
        writer = find_summary_format(format, Path(path), full_text)
        exporting.check_output(snapshot, Path(path))
        if summaries is None:
            summaries = snapshot.ranking().summaries(snapshot.length())
        writer.save(snapshot.corpus.paired(summaries), Path(path))

    def model(self) -> Model:
        """What has been learned, for other documents."""
        return self.snapshot().model()

    def explain(self, document: str, index: int) -> list[Reason]:
        """The features and phrases that raised or lowered a sentence's score, strongest first."""
        snapshot = self.snapshot()
        return snapshot.ranking().why(snapshot.corpus.row(document, index))

    def resembles(
        self, document: str, index: int, count: int = finding.EXAMPLES
    ) -> list[finding.Example]:
        """The labeled sentences that are most like this one."""
        snapshot = self.snapshot()
        row = snapshot.corpus.row(document, index)
        return finding.examples(snapshot, row, snapshot.answers.training, count)

    def learned(self) -> list[Reason]:
        """The features and phrases that matter most over the whole corpus."""
        return self.snapshot().ranking().learned()

    def history(self) -> tuple[Iteration, ...]:
        """The iterations of the current CEM fit."""
        return self.snapshot().ranking().fit.history

    # Measuring

    def next_spot_check(self) -> Sentence | None:
        """A sentence drawn by lot, to be answered blind. None if every sentence has an answer."""
        return next(iter(measuring.next_spot_checks(self.snapshot(), 1)), None)

    def spot_check(
        self,
        document: str,
        index: int,
        value: bool | None,
        annotator: str = DEFAULT_ANNOTATOR,
        key: str | None = None,
    ) -> None:
        """Say whether a drawn sentence is wanted. It is measured on, and never trained on."""
        answer = answer_of(value)
        self._act(
            annotator, lambda by: acts.answer_sentence(by, document, index, answer, Kind.SPOT), key
        )

    def next_check(self, annotator: str = DEFAULT_ANNOTATOR) -> str | None:
        """A randomly drawn document to read blind, the same until it is checked; or None."""
        return self.file.draw_check(annotator, self._key)

    def check(
        self,
        document: str,
        indices: Iterable[int],
        annotator: str = DEFAULT_ANNOTATOR,
        key: str | None = None,
    ) -> None:
        """Give a document's whole summary. It is measured on, and never trained on."""
        self._act(annotator, lambda by: acts.check(by, document, indices), key)

    def checks(self, annotator: str = DEFAULT_ANNOTATOR) -> dict[str, list[int]]:
        """The annotator's picks in each document that they have checked."""
        return self.snapshot().annotator(annotator).checks()

    def quality(self) -> Quality:
        """How good the summaries are, by spot checks and checks, and whether to stop."""
        snapshot = self.snapshot()
        return quality.measure(snapshot.summarizer, measuring.evidence_of(snapshot))

    def curves(self) -> Curves | None:
        """The Quality page's curves, or None if there are too few labels to tell."""
        snapshot = self.snapshot()
        return replay_curves(snapshot.summarizer, measuring.evidence_of(snapshot))

    def simulate(
        self,
        budgets: Sequence[int] = (0, 25, 50, 100),
        *,
        method: str | None = None,
        strategy: str = "suggested",
        seeds: Iterable[int] = range(3),
        wrong: float = 0,
    ) -> "pd.DataFrame":
        """Let the references answer. The project's labels are not used or changed."""
        import pandas as pd  # slow to import

        steps = measuring.simulate(self.snapshot(), budgets, method, strategy, seeds, wrong)
        return pd.DataFrame(steps)

    def compare(
        self, methods: Iterable[str] = METHODS, *arguments: Any, **options: Any
    ) -> "pd.DataFrame":
        """The papers' experiment on the references, with the arguments of `comparison.compare`."""
        import pandas as pd  # slow to import

        documents = measuring.with_references(self.snapshot())
        return pd.DataFrame(comparison.compare(documents, listed(methods), *arguments, **options))


def listed(names: Iterable[str]) -> list[str]:
    """One name may stand for a list of one."""
    return [names] if isinstance(names, str) else list(names)
