"""Which actions stand, and whose they are. An undo removes its action, as if it never happened."""

from collections.abc import Iterator
from dataclasses import replace

from semisum.actions import Action, identity


class Log:
    def __init__(self) -> None:
        self.stored: dict[str, Action] = {}  # by key, oldest first
        self.standing: dict[str, Action] = {}  # under the names that their annotators have now
        self._spellings: dict[str, str] = {}

    @property
    def last_key(self) -> str | None:
        return next(reversed(self.stored), None)

    def extend(self, actions: list[Action]) -> tuple[list[Action], list[Action]]:
        """Return the actions that now stand, and the earlier ones that no longer do."""
        undone = {action.undoes for action in actions if action.undoes}
        withdrawn = [self.standing.pop(key) for key in undone if key in self.standing]
        for action in actions:
            self.stored[action.key] = action
            if action.key not in undone and (action.entries or action.is_revision):
                self._add(action)
        given = [self.standing[action.key] for action in actions if action.key in self.standing]
        return given, withdrawn

    def spelling(self, annotator: str) -> str:
        """A name as it was first written."""
        return self._spellings.get(identity(annotator), annotator)

    def undoable(self, annotator: str) -> Iterator[Action]:
        """Latest first. An import is no key press of theirs, so a key does not take it back."""
        name = self.spelling(annotator)
        for action in reversed(self.standing.values()):
            if action.annotator == name and not action.imported:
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
