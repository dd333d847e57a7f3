"""A project's questions as the file has them: each one's name and settings, under a fixed key.

Labels point at the key. So a rename moves none, and a new question inherits none.
"""

import unicodedata
from collections.abc import Mapping
from typing import Any

from semisum.core.errors import SemisumError
from semisum.core.names import DEFAULT_QUESTION, identity
from semisum.labeling.actions import FIRST_QUESTION, new_key

MAX_NAME = 60
MAX_QUESTIONS = 100
NAME = "name"

Questions = Mapping[str, Mapping[str, Any]]  # in their order

ONLY_THE_DEFAULT: Questions = {FIRST_QUESTION: {NAME: DEFAULT_QUESTION}}


def key_of(questions: Questions, name: str) -> str | None:
    """In any letter case and spacing."""
    wanted = identity(str(name))
    return next((key for key, own in questions.items() if identity(own[NAME]) == wanted), None)


def required(questions: Questions, name: str) -> str:
    key = key_of(questions, name)
    if key is None:
        known = ", ".join(own[NAME] for own in questions.values())
        raise SemisumError(f"There is no question {name!r}. The project has {known}.")
    return key


def require_unused(questions: Questions, name: str) -> None:
    if key_of(questions, name):
        raise SemisumError(f"There is already a question {name!r}. Choose another name.")


def added(questions: Questions, name: str) -> Questions:
    if len(questions) >= MAX_QUESTIONS:
        raise SemisumError(f"A project has at most {MAX_QUESTIONS} questions.")
    require_unused(questions, name)
    return {**questions, new_key(): {NAME: tidy_name(name)}}


def renamed(questions: Questions, key: str, name: str) -> Questions:
    require_unused({other: own for other, own in questions.items() if other != key}, name)
    return with_setting(questions, key, NAME, tidy_name(name))


def with_setting(questions: Questions, key: str, name: str, value: object) -> Questions:
    return {**questions, key: {**questions[key], name: value}}


def without(questions: Questions, key: str) -> Questions:
    if len(questions) == 1:
        raise SemisumError("A project keeps one question. Add another first.")
    return {other: own for other, own in questions.items() if other != key}


def tidy_name(name: str) -> str:
    tidy = " ".join(name.split()) if isinstance(name, str) else ""
    if not 0 < len(tidy) <= MAX_NAME or any(map(_is_unwritable, tidy)):
        raise SemisumError(f"A question's name is text of 1 to {MAX_NAME} characters.")
    return tidy


def _is_unwritable(character: str) -> bool:
    """A control character or half of a pair, which no spreadsheet can hold."""
    return unicodedata.category(character) in ("Cc", "Cs")
