"""The one way by which anything that a person does enters the log, and by which it is undone."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from semisum import editing
from semisum.actions import Action, Entry, Kind, Voice, is_person, new_key
from semisum.answers import Answers, Vote
from semisum.corpus import Corpus
from semisum.errors import SemisumError
from semisum.project.base import DEFAULT_ANNOTATOR, Base

_JOINED_SINCE = "Sentences were split or joined since, and one would be both in and out."
_OPPOSITE = "One of these sentences is in and one is out. Clear one first."


class Acting(Base):
    def record(
        self, entries: list[Entry], annotator: str, key: str | None = None, kind: Kind = Kind.LABEL
    ) -> None:
        """Store answers by their characters, so that a split or a join cannot move them."""
        with self._current(write=True) as corpus:
            for document, start, end, _ in entries:
                if not 0 <= start <= end <= len(corpus[document].text):
                    raise SemisumError(f"{document!r} has no characters {start} to {end}.")
            action = replace(self._begin(kind, annotator, key), entries=entries)
            if not any(self._answers.is_news(action.voice, entry, corpus) for entry in entries):
                # Only its key is kept: it uses up no undo, and does nothing if it arrives again.
                action = replace(action, entries=[])
            self._commit(action)

    def rename_annotator(self, old: str, new: str) -> None:
        """Make all that one name has done another's. An undo by the new name gives it back."""
        check_name(old)
        with self._current(write=True):
            action = self._begin(Kind.RENAME, new, None)
            if self.has_worked(old) and self._log.spelling(old) != action.annotator:
                self._commit(replace(action, former=old))

    def undo(
        self, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None, action: str | None = None
    ) -> None:
        """Take back the annotator's latest action, or the one with the key `action`."""
        with self._current(write=True):
            latest = next(self._log.undoable(annotator), None)
            target = self._log.standing.get(action) if action else latest
            if target:
                self._commit(replace(self._begin(target.kind, annotator, key), undoes=target.key))
            else:
                self.record([], annotator, key)

    def recent_actions(self, count: int, annotator: str = DEFAULT_ANNOTATOR) -> list[Action]:
        """What undo would take back, latest first."""
        with self._current():
            return list(islice(self._log.undoable(annotator), count))

    def stored_action(self, key: str) -> Action | None:
        """Also one that was undone."""
        with self._current():
            return self._log.stored.get(key)

    def has_worked(self, annotator: str) -> bool:
        with self._current():
            name = self._log.spelling(annotator)
            return any(action.annotator == name for action in self._log.standing.values())

    def _in_order(self, labels: Iterable[tuple[int, Vote]]) -> list[tuple[int, Vote]]:
        """As they were given."""
        age = {key: number for number, key in enumerate(self._log.standing)}
        return sorted(labels, key=lambda label: (age[label[1].action.key], label[0]))

    def _voice(self, kind: Kind, annotator: str) -> Voice:
        return Voice(kind, self._log.spelling(annotator))

    def _begin(self, kind: Kind, annotator: str, key: str | None) -> Action:
        check_name(annotator)
        return Action(key or new_key(), self._log.spelling(annotator), kind=kind)

    def _commit(self, action: Action) -> None:
        """Within `_current(write=True)`."""
        if action.key in self._log.stored:
            return
        subject = self._log.standing[action.undoes] if action.undoes else action
        if subject.document is not None and self._may_clash(action):
            self._refuse_clash(action, subject.document)
        self._store.append(action)
        if subject.is_revision:
            self._store.revise()

    def _may_clash(self, action: Action) -> bool:
        """An answer for whole sentences replaces all that its voice has said of them."""
        corpus = self._summarizer.corpus
        indices = (corpus[e.document].index_of(e.start, e.end) for e in action.entries)
        return bool(action.undoes or action.boundary or None in indices)

    def _refuse_clash(self, action: Action, document: str) -> None:
        """Try it on its document alone. One of two opposite labels in a sentence would be lost."""
        actions = []
        for each in (*self._log.standing.values(), action):
            entries = [entry for entry in each.entries if entry.document == document]
            if (entries or each.boundary) and each.key != action.undoes:
                actions.append(replace(each, entries=entries))
        corpus = Corpus(editing.apply([self._store.document(document)], actions))
        answers = Answers()
        answers.update(corpus, actions)
        rows = self._summarizer.corpus.rows(document)
        before = [row for row in self._answers.clashes if rows.start <= row < rows.stop]
        if len(answers.clashes) > len(before):
            is_join = action.kind is Kind.JOIN and not action.undoes
            raise SemisumError(_OPPOSITE if is_join else _JOINED_SINCE)


def check_name(annotator: str) -> None:
    if not isinstance(annotator, str) or not is_person(annotator):
        raise SemisumError(f"{annotator!r} cannot be an annotator's name.")
