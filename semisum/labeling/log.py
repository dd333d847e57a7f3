"""Which actions stand, and whose they are. An undo removes its action, as if it never happened."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from semisum.labeling.actions import Action, identity


class Extension(NamedTuple):
    log: "Log"
    given: list[Action]  # the new actions that stand
    withdrawn: list[Action]  # the earlier ones that no longer do


@dataclass(frozen=True, eq=False)
class Log:
    stored: dict[str, Action] = field(default_factory=dict)  # by key, oldest first
    # Under the names that their annotators have now.
    standing: dict[str, Action] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)

    def extended(self, actions: list[Action]) -> Extension:
        """A new log. This one stays as it is, for whoever is still reading it."""
        log = Log(self.stored.copy(), self.standing.copy(), self._spellings.copy())
        undone = {action.undoes for action in actions if action.undoes}
        withdrawn = [log.standing.pop(key) for key in undone if key in log.standing]
        for action in actions:
            log.stored[action.key] = action
            if action.key not in undone and (action.entries or action.is_revision):
                log._add(action)
        given = [log.standing[action.key] for action in actions if action.key in log.standing]
        return Extension(log, given, withdrawn)

    def subject_of(self, action: Action) -> Action:
        """What an undo takes back; any other action is its own subject."""
        return self.undone_by(action) or action

    def undone_by(self, undo: Action) -> Action | None:
        return self.stored[undo.undoes] if undo.undoes else None

    def spelling(self, annotator: str) -> str:
        """A name as it was first written."""
        return self._spellings.get(identity(annotator), annotator)

    def of_question(self, question: str) -> list[Action]:
        """The standing actions that concern it, oldest first."""
        return [action for action in self.standing.values() if action.concerns(question)]

    def undoable(self, annotator: str, question: str) -> Iterator[Action]:
        """Latest first. An import is no key press of theirs, so a key does not take it back."""
        name = self.spelling(annotator)
        for action in reversed(self.standing.values()):
            if action.annotator == name and action.concerns(question) and not action.imported:
                yield action

    def _add(self, action: Action) -> None:
        name = self._spellings.setdefault(identity(action.annotator), action.annotator)
        if action.former is not None:
            former = self.spelling(action.former)
            for earlier in list(self.standing.values()):
                if earlier.annotator == former:
                    self.standing[earlier.key] = replace(earlier, annotator=name)
        if name != action.annotator:
            action = replace(action, annotator=name)
        self.standing[action.key] = action
