"""The library's one entry object. docs/library.md describes it."""

import os
from collections.abc import Callable, Iterable
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Self, TypeVar

from semisum.core.documents import Sentence
from semisum.core.saving import StrPath
from semisum.core.table import Table
from semisum.formats.documents import Options, Progress, read_paths
from semisum.formats.import_report import Columns, Report
from semisum.formats.summaries.tables import find_table_format
from semisum.labeling import acts
from semisum.labeling.annotator import DEFAULT_ANNOTATOR
from semisum.learning.selection import Length, SentenceCount
from semisum.project import backups, exporting, tabulating
from semisum.project.file import ProjectFile
from semisum.project.question import Question, Saved, listed
from semisum.project.settings import (
    AUTOMATIC,
    DESCRIPTION,
    ENCODER,
    GUIDELINES,
    METHOD,
    OVERLAP,
    REACH,
    SUMMARY_SENTENCES,
)

if TYPE_CHECKING:
    import pandas as pd

P = ParamSpec("P")
T = TypeVar("T")


def _of_first_question(
    method: Callable[Concatenate[Question, P], T],
) -> Callable[Concatenate["Project", P], T]:
    @wraps(method)
    def forward(project: "Project", /, *arguments: P.args, **options: P.kwargs) -> T:
        return method(project._question, *arguments, **options)

    return forward


class Project:
    """Documents, labels and settings in one SQLite file, which is created if it is missing.

    Every call sees what other threads and processes have saved. A call that labels returns only
    when the label is committed; if it has a `key` that was used before, it changes nothing.
    """

    _key = None  # of the question that its calls and settings are for: the first

    def __init__(self, path: StrPath, *, create: bool = True) -> None:
        self.file = ProjectFile(path, create)  # for semisum's own pages and commands
        self.path = self.file.path
        self._question = Question(self.file)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()

    def backup(self, path: StrPath) -> None:
        """Copy the project to a new file. That is safe while people are labeling."""
        backups.back_up(self.file, path)

    @classmethod
    def restore(cls, backup: StrPath, path: StrPath) -> Self:
        """Make a new project of a backup, which is left as it is."""
        backups.restore(backup, path)
        return cls(path)

    # Documents

    def add(
        self,
        *paths: StrPath | Iterable[StrPath],
        columns: Columns | None = None,
        references: StrPath | None = None,
        read_in_full: bool = False,
        annotator: str | None = None,
        progress: Progress | None = None,
        encoding: str | None = None,
        question: str | None = None,
    ) -> Report:
        """Add files, folders and zip files, and the labels that they carry."""
        groups = ([path] if isinstance(path, str | os.PathLike) else path for path in paths)
        options = Options(columns or {}, encoding=encoding)
        known = self.file.snapshot().as_added
        items = read_paths(chain.from_iterable(groups), options, references, progress, known)
        return self.file.add(items, read_in_full, annotator, question)

    def remove(self, *documents: str | Iterable[str]) -> None:
        """Delete documents and their labels for good."""
        self.file.remove([id for given in documents for id in listed(given)])

    def documents(self) -> list[str]:
        return [document.id for document in self.file.snapshot().corpus.documents]

    def text(self, document: str) -> str:
        return self.file.snapshot().corpus[document].text

    def sentences(self, document: str) -> list[Sentence]:
        found = self.file.snapshot().corpus[document]
        return [found.sentence(index) for index in range(len(found))]

    def audio(self, document: str, index: int) -> bytes | None:
        """A sentence's part of the recording, as MP3."""
        corpus = self.file.snapshot().corpus
        corpus.row(document, index)  # it raises at one that the document does not have
        return self.file.audio(corpus[document], index)

    def split(
        self,
        document: str,
        index: int,
        offset: int,
        annotator: str = DEFAULT_ANNOTATOR,
        key: str | None = None,
    ) -> None:
        """Split a sentence at this offset in the text. Labels stay with their characters."""
        self.file.act(annotator, lambda by: acts.split(by, document, index, offset), key)

    def join(
        self, document: str, index: int, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None
    ) -> None:
        """Join a sentence to the next. The whole has the labels of either."""
        self.file.act(annotator, lambda by: acts.join(by, document, index), key)

    def export(self, format: str = "jsonl") -> str:
        """Every document with every question's labels, as a file's text that `add` reads back."""
        return exporting.export(self.file.snapshot().of_each(), format)

    # Questions

    def question(self, name: str) -> Question:
        """The one with this name, in any letter case. It is made if it is missing."""
        return Question(self.file, self.file.question(name))

    def questions(self) -> list[str]:
        return [each.name for each in self.file.snapshot().of_each()]

    def table(self, sentences: SentenceCount | None = None) -> "pd.DataFrame":
        """A row for each document and a column for each question, by default at its own length."""
        return tabulating.as_frame(self._table(sentences))

    def save_table(
        self, path: StrPath, sentences: SentenceCount | None = None, format: str | None = None
    ) -> None:
        """The same, as a report. The format defaults to the file's ending."""
        writer = find_table_format(format, Path(path))
        exporting.check_output(self.file.snapshot(), Path(path))
        writer.save(self._table(sentences), Path(path))

    def _table(self, sentences: SentenceCount | None) -> Table:
        length = None if sentences is None else Length(sentences)
        asked = self.file.snapshot().of_each()
        return tabulating.table([tabulating.Answerer(each, length) for each in asked])

    # Annotators

    def rename_annotator(self, old: str, new: str) -> None:
        """Make all that one name has done another's. An undo by the new name gives it back."""
        self.file.act(new, lambda by: acts.take_over(by, old))

    # Settings

    method = Saved(METHOD)
    description = Saved(DESCRIPTION)
    encoder = Saved(ENCODER)
    summary_sentences = Saved(SUMMARY_SENTENCES)
    automatic = Saved(AUTOMATIC)
    reach = Saved(REACH)
    guidelines = Saved(GUIDELINES)
    overlap = Saved(OVERLAP)

    # Whatever concerns labels is the first question's.

    suggest = _of_first_question(Question.suggest)
    find = _of_first_question(Question.find)
    label = _of_first_question(Question.label)
    skip = _of_first_question(Question.skip)
    leave_rest_out = _of_first_question(Question.leave_rest_out)
    undo = _of_first_question(Question.undo)
    labels = _of_first_question(Question.labels)
    sessions = _of_first_question(Question.sessions)
    doubts = _of_first_question(Question.doubts)
    contradictions = _of_first_question(Question.contradictions)
    agreement = _of_first_question(Question.agreement)
    disagreements = _of_first_question(Question.disagreements)
    settle = _of_first_question(Question.settle)
    scores = _of_first_question(Question.scores)
    chances = _of_first_question(Question.chances)
    summarize = _of_first_question(Question.summarize)
    across = _of_first_question(Question.across)
    save_summaries = _of_first_question(Question.save_summaries)
    model = _of_first_question(Question.model)
    explain = _of_first_question(Question.explain)
    resembles = _of_first_question(Question.resembles)
    learned = _of_first_question(Question.learned)
    history = _of_first_question(Question.history)
    next_spot_check = _of_first_question(Question.next_spot_check)
    spot_check = _of_first_question(Question.spot_check)
    next_check = _of_first_question(Question.next_check)
    check = _of_first_question(Question.check)
    checks = _of_first_question(Question.checks)
    quality = _of_first_question(Question.quality)
    curves = _of_first_question(Question.curves)
    simulate = _of_first_question(Question.simulate)
    compare = _of_first_question(Question.compare)
