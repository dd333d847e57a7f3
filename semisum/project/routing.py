"""Which of a project's questions takes each question of an import. See docs/labels.md."""

import hashlib
from contextlib import suppress
from itertools import count

from semisum.core.errors import SemisumError
from semisum.core.names import DEFAULT_QUESTION, identity
from semisum.formats.labels.marks import Asked
from semisum.labeling.actions import FIRST_QUESTION
from semisum.project import questions
from semisum.project.questions import NAME, Questions
from semisum.project.settings import DESCRIPTION
from semisum.project.snapshot import Snapshot

_ID_LENGTH = 12
_ORIGIN = "origin"  # of a question that an import made: its id in the file, or else its name there


def id_of(snapshot: Snapshot) -> str:
    """What an export calls a question, so that the project knows it again under a new name."""
    return hashlib.sha256(f"{snapshot.id} {snapshot.question}".encode()).hexdigest()[:_ID_LENGTH]


def names_in_use(snapshot: Snapshot) -> set[str]:
    """What the questions are called, and were called in the files that made them."""
    return {own.get(name, "") for own in snapshot.questions.values() for name in (NAME, _ORIGIN)}


class Router:
    """It makes the questions that are missing. `questions` has the result, for saving."""

    def __init__(self, snapshot: Snapshot, asked: list[Asked], chosen: str | None) -> None:
        """`chosen` names the question for labels that name none, or that all name the same."""
        self._before = snapshot.questions
        self._chosen = chosen
        self._is_sole = len({identity(each.name) for each in asked}) == 1
        # The question that a project starts with gives way, unless it has been used.
        is_unused = snapshot.is_untouched and not any(
            action.entries for action in snapshot.log.stored.values()
        )
        self._questions: Questions = {} if is_unused else snapshot.questions
        self._ids = {id_of(snapshot.of(key)): key for key in self._questions}
        self._origins = {o[_ORIGIN]: key for key, o in self._questions.items() if _ORIGIN in o}
        self._renamed = {self._same(each) for each in asked if self._is_renamed(each)}
        self._made: list[str] = []

    @property
    def questions(self) -> Questions:
        return self._questions or self._before

    @property
    def made(self) -> list[str]:
        """The names that are new to the project."""
        return [name for name in self._made if not questions.key_of(self._before, name)]

    def key_for(self, asked: Asked, has_labels: bool) -> str:
        if self._chosen is not None and (self._is_sole or not asked.name):
            return self.named(self._chosen)
        if not asked.name:
            return next(iter(self._questions), None) or self.named(DEFAULT_QUESTION)
        if key := self._same(asked) or self._namesake(asked):
            return key
        is_default = identity(asked.name) == identity(DEFAULT_QUESTION)
        if is_default and not asked.id:  # from before there were questions, or from elsewhere
            return self._in_place_of_the_default()
        key = self._make(self._free_name(asked.name))
        if asked.description:
            with suppress(SemisumError):  # a wrong description must not cost the labels
                self._set(key, DESCRIPTION.name, DESCRIPTION.as_saved(asked.description))
        if has_labels or not is_default:  # an empty default is still free to become anything
            self._set(key, _ORIGIN, asked.id or identity(asked.name))
        return key

    def named(self, name: str) -> str:
        return questions.key_of(self._questions, name) or self._make(name)

    def _same(self, asked: Asked) -> str | None:
        """The very question that was exported, or that the same file made before."""
        return self._ids.get(asked.id) or self._origins.get(asked.id)

    def _is_renamed(self, asked: Asked) -> bool:
        key = self._same(asked)
        return key is not None and identity(self._questions[key][NAME]) != identity(asked.name)

    def _namesake(self, asked: Asked) -> str | None:
        key = questions.key_of(self._questions, asked.name)
        if asked.id:  # what an export keeps apart stays apart
            return None if key in self._renamed else key
        return key or self._origins.get(identity(asked.name))

    def _in_place_of_the_default(self) -> str:
        """Beside other names, it is a question like them."""
        is_still_there = FIRST_QUESTION in self._ids.values()  # though under another name
        return FIRST_QUESTION if is_still_there and self._is_sole else self.named(DEFAULT_QUESTION)

    def _free_name(self, name: str) -> str:
        names = (name if number == 1 else f"{name} ({number})" for number in count(1))
        return next(name for name in names if not questions.key_of(self._questions, name))

    def _make(self, name: str) -> str:
        if self._questions:
            self._questions = questions.added(self._questions, name)
        else:
            self._questions = questions.renamed(self._before, FIRST_QUESTION, name)
        self._made.append(questions.tidy_name(name))
        return questions.required(self._questions, name)

    def _set(self, key: str, setting: str, value: object) -> None:
        self._questions = questions.with_setting(self._questions, key, setting, value)
