"""An open project file. It gives snapshots, and every change to the project goes through it."""

import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from semisum.core.documents import Document
from semisum.core.saving import StrPath
from semisum.formats.documents import Item, sorting
from semisum.formats.documents.speech.audio import clip
from semisum.formats.import_report import Report
from semisum.labeling import checks, clashes
from semisum.labeling.acts import Act
from semisum.labeling.annotator import check_name
from semisum.learning.features.amending import base_of
from semisum.project import importing, questions
from semisum.project.home import caches_of
from semisum.project.settings import BASE, DRAWN, Setting
from semisum.project.snapshot import Snapshot
from semisum.project.store import QUESTIONS, Store
from semisum.text.timing import intervals

T = TypeVar("T")


class ProjectFile:
    def __init__(self, path: StrPath, create: bool = True) -> None:
        self.path = Path(path).expanduser().absolute()
        self._store = Store(self.path, create)
        self.id = self._store.project
        self._latest = Snapshot.empty(self.id, self.path)
        self._lock = threading.RLock()  # no fit holds it, so a label never waits for one

    def snapshot(self, question: str | None = None) -> Snapshot:
        """With all that other threads and programs have saved.

        Here and below, `question` is a question's key, and None stands for the first.
        """
        with self._lock:
            if self._store.head() != self._latest.head:
                with self._store.transaction(write=False):
                    self._catch_up()
            return self._latest.of(question)

    def act(
        self, annotator: str, act: Act, key: str | None = None, question: str | None = None
    ) -> None:
        """Commit what someone does. With a key that was used before, nothing is done."""
        check_name(annotator)
        with self._lock:
            with self._writing() as before:
                if key in before.log.stored:
                    return
                before = before.of(question)
                action = act(before.annotator(annotator))
                action = replace(action, key=key or action.key, question=before.question)
                for answers in before.all_answers.values():
                    clashes.refuse(action, before.log, answers, before.as_added)
                self._store.append(action)
                head = before.head._replace(last_action=action.key)
                is_revision = before.log.subject_of(action).is_revision
                if is_revision:
                    head = head.with_revision(self._store.revise())
            # It is committed, and need not be read back.
            if is_revision:
                self._latest = before.revised(head, action)
            else:
                self._latest = before.advanced(head, [], [action])

    def set(self, setting: Setting[T], value: T, question: str | None = None) -> None:
        saved = setting.as_saved(value)
        if setting.is_shared:
            with self._lock:
                self._store.set(setting.name, saved)
            return
        with self._writing() as before:
            key = before.of(question).question
            changed = questions.with_setting(before.questions, key, setting.name, saved)
            self._store.set(QUESTIONS, changed)

    def question(self, name: str, instead_of_untouched: bool = False) -> str:
        """The key of the question with this name, which is made if it is missing."""
        if key := questions.key_of(self.snapshot().questions, name):  # also in a read-only file
            return key
        with self._writing() as before:
            if instead_of_untouched and before.is_untouched:
                self.rename_question(before.question, name)
            elif not questions.key_of(before.questions, name):
                self._store.set(QUESTIONS, questions.added(before.questions, name))
            return self.snapshot().named(name).question

    def rename_question(self, question: str | None, name: str) -> None:
        with self._writing() as before:
            key = before.of(question).question
            self._store.set(QUESTIONS, questions.renamed(before.questions, key, name))

    def delete_question(self, question: str | None) -> None:
        """Its labels are erased, so that no later backup passes them on."""
        with self._writing() as before:
            key = before.of(question).question
            self._store.set(QUESTIONS, questions.without(before.questions, key))
            self._store.erase_labels(key)

    def add(
        self,
        items: Iterable[Item],
        read_in_full: bool = False,
        annotator: str | None = None,
        question: str | None = None,
    ) -> Report:
        """Add what a reader gave, in one transaction.

        Here `question` is a name. It takes the labels that name none, or that all name the same.
        """
        items = list(items)  # reading is slow, and needs no lock
        with self._writing() as before:
            added = importing.addition(before, items, read_in_full, annotator, question)
            self._add_documents(before, added.documents)
            if added.questions != before.questions:
                self._store.set(QUESTIONS, added.questions)
            for action in added.actions:
                self._store.append(action)
            changed = sorting.completed(items, before.as_added, before.recorded)
            self._store.complete(changed)
        report = added.report
        ids = {document.id for document in changed}
        skipped = [item for item in report.skipped if item.source not in ids]
        return replace(report, skipped=skipped, completed=[document.id for document in changed])

    def _add_documents(self, before: Snapshot, documents: list[Document]) -> None:
        if documents:
            earlier = base_of(before.as_added, before.setting(BASE))
            base = base_of(before.as_added + documents, len(earlier))
            self._store.set(BASE.name, len(base))
            self._store.add_documents(documents)

    def remove(self, ids: Iterable[str]) -> None:
        with self._writing() as before:
            self._store.remove([before.corpus[id].id for id in ids])
            self._store.set(BASE.name, BASE.default)
        caches_of(self.path).forget_all_but(self.snapshot().corpus)

    def draw_check(self, annotator: str, question: str | None = None) -> str | None:
        """The annotator's unfinished check, or else a document that nobody else was given."""
        with self._writing() as before:
            before = before.of(question)
            drawn = before.setting(DRAWN)
            waiting = checks.waiting(before.answers, seed=zlib.crc32(self.id.encode()))
            document = checks.unfinished(before.annotator(annotator), waiting, drawn)
            if document is None:
                document = next((id for id in waiting if id not in drawn), None)
                if document is not None:
                    self.set(DRAWN, drawn | {document: annotator}, question)
            return document

    def audio(self, document: Document, index: int) -> bytes | None:
        """A sentence's part of the recording, which no snapshot holds, as MP3."""
        with self._lock:
            recording = self._store.recording(document.id)
        if not recording:
            return None
        start, end = intervals(document)[index]
        return clip(recording, start, end)

    def copy_to(self, path: Path) -> None:
        with self._lock:
            self._store.copy_to(path)

    def is_replaced(self) -> bool:
        """Whether the file has become another project's."""
        with self._lock:
            return self._store.is_replaced()

    def free_memory(self) -> None:
        """Stay open, and read everything again when it is next needed."""
        with self._lock:
            self._latest = Snapshot.empty(self.id, self.path)

    def close(self) -> None:
        with self._lock:
            self._store.close()
            self.free_memory()

    @contextmanager
    def _writing(self) -> Iterator[Snapshot]:
        """Keep everyone else out, from a look at the project to the commit of a change."""
        with self._lock, self._store.transaction():
            self._catch_up()
            yield self._latest

    def _catch_up(self) -> None:
        """Within a transaction. Only the new rows are read, unless earlier ones have changed."""
        head = self._store.head()
        known = self._latest
        if head == known.head:
            return
        if head.revision != known.head.revision or not self._store.holds(known.head):
            known = Snapshot.empty(self.id, self.path)
        documents = self._store.documents(after=known.head.last_document)
        if documents:
            known = replace(known, recorded=self._store.recorded())
        actions = self._store.actions(after=len(known.log.stored))
        self._latest = known.advanced(head, documents, actions)
