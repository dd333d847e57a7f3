"""A project's documents: in, out, and their sentence boundaries."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain

from semisum import editing, exchange, readers
from semisum.actions import Boundary, Kind
from semisum.documents import Report, Sentence
from semisum.project.acting import Acting
from semisum.project.base import DEFAULT_ANNOTATOR, StrPath
from semisum.readers.speech import clip
from semisum.text.timing import intervals


class Documents(Acting):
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
        with self._current(write=True) as corpus:
            history = partial(exchange.History, corpus, self._log, self._answers)
            documents, actions, report = exchange.merge(
                items, corpus.documents, history, read_in_full, names
            )
            self._store.add_documents(documents)
            for action in actions:
                self._store.append(action)
        return report

    def remove(self, *documents: str | Iterable[str]) -> None:
        """Delete documents and their labels for good."""
        ids = [id for given in documents for id in ([given] if isinstance(given, str) else given)]
        with self._current(write=True) as corpus:
            self._store.remove([corpus[id].id for id in ids])
        self._cache.unlink(missing_ok=True)  # it holds their words

    def export(self, format: str = "jsonl") -> str:
        """Every document with each annotator's labels, as a file's text that `add` reads back."""
        with self._current() as corpus:
            labels = self._in_order(self._answers.labels(Kind.LABEL, Kind.SETTLEMENT, Kind.CHECK))
            final = list(self._answers.final_labels())
        return exchange.export(format, corpus, labels, final)

    def documents(self) -> list[str]:
        return [document.id for document in self.corpus.documents]

    def text(self, document: str) -> str:
        return self.corpus[document].text

    def sentences(self, document: str) -> list[Sentence]:
        found = self.corpus[document]
        return [found.sentence(index) for index in range(len(found))]

    def split(
        self,
        document: str,
        index: int,
        offset: int,
        annotator: str = DEFAULT_ANNOTATOR,
        key: str | None = None,
    ) -> None:
        """Split a sentence at this offset in the text. Labels stay with their characters."""
        with self._current(write=True) as corpus:
            corpus.row(document, index)
            after = editing.split(corpus[document], index, offset)
            boundary = Boundary(document, after.sentence(index + 1).start)
            self._commit(replace(self._begin(Kind.SPLIT, annotator, key), boundary=boundary))

    def join(
        self, document: str, index: int, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None
    ) -> None:
        """Join a sentence to the next. The whole has the labels of either."""
        with self._current(write=True) as corpus:
            corpus.row(document, index)
            editing.join(corpus[document], index)  # it says why, if they cannot be joined
            boundary = Boundary(document, corpus[document].sentence(index + 1).start)
            self._commit(replace(self._begin(Kind.JOIN, annotator, key), boundary=boundary))

    def recorded(self) -> frozenset[str]:
        """The documents that have a recording."""
        with self._storing:
            return self._store.recorded()

    def audio(self, document: str, index: int) -> bytes | None:
        """A sentence's part of the recording, as MP3."""
        with self._current() as corpus:
            corpus.row(document, index)
            recording = self._store.recording(document)
        return recording and clip(recording, *intervals(corpus[document])[index])
