"""The one entry object. It delegates, and holds no algorithm."""

import os
import threading
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, fields, replace
from datetime import UTC, datetime
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from semisum import exchange, readers
from semisum.answers import Answers
from semisum.arrays import IN, OUT, SKIPPED, UNLABELED, Array
from semisum.corpus import Corpus
from semisum.documents import Action, Entry, Reason, Report, Sentence, Summary
from semisum.errors import SemisumError
from semisum.evaluation.session import Curves, session_curves
from semisum.evaluation.simulation import simulate
from semisum.methods.fit import Iteration
from semisum.selection import DEFAULT_SENTENCES, Length
from semisum.store import Store
from semisum.summarizer import Ranking, Settings, Summarizer

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_ANNOTATOR = "me"
StrPath = str | os.PathLike[str]


class Version(NamedTuple):
    """Equal versions give equal scores."""

    documents: int
    actions: int
    settings: Settings


class State(NamedTuple):
    """The project at one moment."""

    version: Version
    summarizer: Summarizer
    answers: Array


class Project:
    """Documents, labels and settings in one SQLite file, which is created if it is missing.

    Every call sees what other threads and processes have saved. A call that labels returns only
    when the label is committed; if it has a `key` that was used before, it changes nothing.
    """

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path).expanduser().absolute()
        self._store = Store(self.path)
        self.id: str = self._store.settings()["id"]
        self._summarizer, self._answers = Summarizer([]), Answers()
        self._ranked: tuple[Version, Ranking] | None = None
        # Two locks, so that a label never waits for a fit.
        self._storing, self._fitting = threading.RLock(), threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._storing:
            self._store.close()

    # Documents

    def add(
        self,
        *paths: StrPath | Iterable[StrPath],
        columns: Mapping[str, str] | None = None,
        references: StrPath | None = None,
        read_in_full: bool = False,
        annotator: str | None = None,
        progress: readers.Progress | None = None,
    ) -> Report:
        """Add files, folders and zip files, and the labels that they carry."""
        groups = ([path] if isinstance(path, str | os.PathLike) else path for path in paths)
        options = readers.Options(columns or {})
        items = readers.read_paths(chain.from_iterable(groups), options, references, progress)
        return self.add_items(items, read_in_full, annotator)

    def add_items(
        self,
        items: Iterable[readers.Item],
        read_in_full: bool = False,
        annotator: str | None = None,
    ) -> Report:
        """Add what a reader gave, in one transaction."""
        items = list(items)  # reading is slow, and needs no lock
        names = dict.fromkeys(("", DEFAULT_ANNOTATOR), annotator) if annotator else {}
        with self._storing, self._store.transaction():
            documents, actions, report = exchange.merge(
                items, self.corpus.documents, lambda: self._store.actions(0), read_in_full, names
            )
            self._store.add_documents(documents)
            for action in actions:
                self._store.append(action)
        return report

    def documents(self) -> list[str]:
        return [document.id for document in self.corpus.documents]

    def text(self, document: str) -> str:
        return self.corpus[document].text

    def sentences(self, document: str) -> list[Sentence]:
        found = self.corpus[document]
        return [found.sentence(index) for index in range(len(found))]

    # Labels

    def label(
        self,
        document: str,
        index: int,
        value: bool | None,
        annotator: str = DEFAULT_ANNOTATOR,
        key: str | None = None,
    ) -> None:
        """Put a sentence in (True), leave it out (False), or clear its label (None)."""
        if value not in (True, False, None):
            raise SemisumError(f"A label is True, False or None, not {value!r}.")
        answer = UNLABELED if value is None else IN if value else OUT
        self._record(annotator, key, [self._entry(self.corpus, document, index, answer)])

    def skip(
        self, document: str, index: int, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None
    ) -> None:
        """Leave a sentence unlabeled, and do not suggest it again."""
        self._record(annotator, key, [self._entry(self.corpus, document, index, SKIPPED)])

    def leave_rest_out(
        self, document: str, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None
    ) -> None:
        """Label every unlabeled sentence of a document "out". One undo takes it all back."""
        with self._storing, self._store.transaction():
            _, summarizer, answers = self.state()
            corpus = summarizer.corpus
            rest = np.flatnonzero(answers[corpus.rows(document)] < 0).tolist()
            self._record(annotator, key, [self._entry(corpus, document, i, OUT) for i in rest])

    def undo(
        self, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None, action: str | None = None
    ) -> None:
        """Take back the annotator's latest action, or the one with the key `action`."""
        with self._storing, self._store.transaction():
            self._refresh()
            target = action or next((a.key for a in self.recent_actions(1, annotator)), None)
            if target in self._answers.standing:
                self._record(annotator, key, [], undoes=target)

    def recent_actions(self, count: int, annotator: str = DEFAULT_ANNOTATOR) -> list[Action]:
        """What undo would take back, latest first."""
        with self._storing:
            self._refresh()
            latest_first = reversed(self._answers.standing.values())
            return list(islice((a for a in latest_first if a.annotator == annotator), count))

    def labels(self) -> "pd.DataFrame":
        """Each annotator's current labels, in the order they were given."""
        import pandas as pd  # slow to import

        with self._storing:
            corpus, labels = self.corpus, self._answers.labels()
        rows = []
        for row, label, action in labels:
            s = corpus.sentence(row)
            rows.append(
                (s.document, s.index, label, action.annotator, action.time, s.text, s.start, s.end)
            )
        columns = ["document", "index", "label", "annotator", "time", "text", "start", "end"]
        return pd.DataFrame(rows, columns=columns).astype({"index": int, "label": bool})

    def export(self, format: str = "jsonl") -> str:
        """Every document with each annotator's labels, as a file's text that `add` reads back."""
        with self._storing:
            corpus, labels = self.corpus, self._answers.labels()
        return exchange.export(format, corpus, labels)

    # Learning

    @property
    def method(self) -> str:
        return self.state().version.settings.method

    @method.setter
    def method(self, method: str) -> None:
        self._configure(method=method)

    @property
    def description(self) -> str:
        """What the user is after. It steers the ranking, and labels can overrule it."""
        return self.state().version.settings.description

    @description.setter
    def description(self, description: str) -> None:
        self._configure(description=description)

    @property
    def summary_sentences(self) -> int:
        """The length of a summary where a call names none."""
        with self._storing:
            return int(self._store.settings().get("summary_sentences", DEFAULT_SENTENCES))

    @summary_sentences.setter
    def summary_sentences(self, sentences: int) -> None:
        Length(sentences)
        with self._storing:
            self._store.set("summary_sentences", int(sentences))

    def suggest(self, count: int = 3, documents: Iterable[str] | None = None) -> list[Sentence]:
        """The sentences most worth asking about; fewer only when no more are open."""
        ranking = self.ranking()
        corpus = ranking.corpus
        if isinstance(documents, str):
            documents = [documents]
        allowed = ~corpus.mask([]) if documents is None else corpus.mask(documents)
        rows = chain.from_iterable(ranking.suggest(allowed))
        return [corpus.sentence(row) for row in islice(rows, max(0, count))]

    def scores(self, document: str) -> Array:
        """One score a sentence, given every label so far. Higher is better."""
        ranking = self.ranking()
        return ranking.fit.scores[ranking.corpus.rows(document)].copy()

    def summarize(
        self, sentences: int | None = None, *, words: int | None = None, ratio: float | None = None
    ) -> list[Summary]:
        length = Length(sentences, words, ratio)
        if length == Length():
            length = Length(self.summary_sentences)
        return self.ranking().summaries(length)

    def explain(self, document: str, index: int) -> list[Reason]:
        """The features and phrases that raised or lowered a sentence's score, strongest first."""
        ranking = self.ranking()
        return ranking.why(ranking.corpus.row(document, index))

    def learned(self) -> list[Reason]:
        """The features and phrases that matter most over the whole corpus."""
        return self.ranking().learned()

    def history(self) -> tuple[Iteration, ...]:
        """The iterations of the current CEM fit."""
        return self.ranking().fit.history

    def curves(self) -> Curves | None:
        """The Quality page's curves, or None if there are too few labels to tell."""
        (version, summarizer, answers), order = self.state_and_order()
        with self._fitting:
            return session_curves(summarizer, version.settings, answers, order)

    def simulate(
        self,
        budgets: Sequence[int] = (0, 25, 50, 100),
        *,
        method: str | None = None,
        strategy: str = "suggested",
        seeds: Iterable[int] = range(3),
        wrong: float = 0,
    ) -> "pd.DataFrame":
        """Let the reference extracts answer. The project's labels are not used or changed."""
        import pandas as pd

        version, summarizer, _ = self.state()
        settings = replace(version.settings, method=method or version.settings.method)
        with self._fitting:
            runs = (simulate(summarizer, settings, strategy, budgets, s, wrong) for s in seeds)
            return pd.DataFrame(chain.from_iterable(runs))

    # For the app, which fits in the background

    @property
    def corpus(self) -> Corpus:
        with self._storing:
            self._refresh()
            return self._summarizer.corpus

    def state(self) -> State:
        with self._storing:
            documents = len(self.corpus.documents)
            saved = self._store.settings()
            settings = Settings(
                **{f.name: saved[f.name] for f in fields(Settings) if f.name in saved}
            )
            version = Version(documents, self._answers.replayed, settings)
            return State(version, self._summarizer, self._answers.column())

    def state_and_order(self) -> tuple[State, list[int]]:
        """The state, and the labeled rows in the order they were labeled."""
        with self._storing:
            return self.state(), [row for row, _, _ in self._answers.labels()]

    def ranking(self) -> Ranking:
        with self._fitting:
            version, summarizer, answers = self.state()
            if self._ranked is None or self._ranked[0] != version:
                self._ranked = version, summarizer.rank(answers, version.settings)
            return self._ranked[1]

    def _refresh(self) -> None:
        # Actions are read first, so that none can name a document that has not been read.
        actions = self._store.actions(after=self._answers.replayed)
        known = self._summarizer.corpus.documents
        if added := self._store.documents(after=len(known)):
            self._summarizer = Summarizer(known + added)
        self._answers.replay(actions, self._summarizer.corpus)

    def _configure(self, **changes: str) -> None:
        with self._storing, self._store.transaction():
            for name, value in asdict(replace(self.state().version.settings, **changes)).items():
                self._store.set(name, value)

    @staticmethod
    def _entry(corpus: Corpus, document: str, index: int, answer: int) -> Entry:
        sentence = corpus.sentence(corpus.row(document, index))
        return Entry(document, sentence.start, sentence.end, answer)

    def _record(
        self, annotator: str, key: str | None, entries: list[Entry], undoes: str | None = None
    ) -> None:
        time = datetime.now(UTC).isoformat(timespec="milliseconds")
        with self._storing:
            self._store.append(Action(key or uuid.uuid4().hex, annotator, time, entries, undoes))
