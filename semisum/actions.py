"""What people do to a project, as the log holds it."""

import unicodedata
import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple, Self

from semisum.arrays import IN, OUT, UNLABELED
from semisum.errors import SemisumError

# Tables and exported files have one column for who answered, and these names in it.
_SETTLED = "(settled)"
_CHECK = "(check) "  # before the annotator's name


class Kind(StrEnum):
    LABEL = "label"
    PICK = "pick"  # in a check that is not finished
    CHECK = "check"
    SETTLEMENT = "settlement"
    SPLIT = "split"
    JOIN = "join"
    RENAME = "rename"


class Entry(NamedTuple):
    """One answer in the log, tied to characters so that no new splitter can move it."""

    document: str
    start: int
    end: int
    answer: int


class Boundary(NamedTuple):
    """The character at which a sentence starts after a split, or started before a join."""

    document: str
    offset: int


class Voice(NamedTuple):
    """Whose answer, and of what kind. A later answer replaces one in the same voice."""

    kind: Kind
    annotator: str

    @classmethod
    def named(cls, name: str) -> Self:
        if name == _SETTLED:
            return cls(Kind.SETTLEMENT, "")
        if name.startswith(_CHECK):
            return cls(Kind.CHECK, name.removeprefix(_CHECK))
        return cls(Kind.LABEL, name)

    @property
    def name(self) -> str:
        if self.kind is Kind.SETTLEMENT:
            return _SETTLED
        if self.kind is Kind.CHECK:
            return _CHECK + self.annotator
        return self.annotator


SETTLED = Voice(Kind.SETTLEMENT, "")  # a sentence has one settlement, whoever made it


def new_key() -> str:
    return uuid.uuid4().hex


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True)
class Action:
    """One thing that a person did, and that one undo takes back."""

    key: str  # unique, so that an action that arrives twice is stored once
    annotator: str
    time: str = field(default_factory=now)
    entries: list[Entry] = field(default_factory=list)
    kind: Kind = Kind.LABEL
    boundary: Boundary | None = None  # of a split or a join
    former: str | None = None  # the name whose work a rename takes along
    undoes: str | None = None
    imported: bool = False

    @property
    def voice(self) -> Voice:
        return SETTLED if self.kind is Kind.SETTLEMENT else Voice(self.kind, self.annotator)

    @property
    def document(self) -> str | None:
        if self.boundary:
            return self.boundary.document
        return self.entries[0].document if self.entries else None

    @property
    def is_revision(self) -> bool:
        """Whether it changes how earlier actions are read."""
        return self.boundary is not None or self.former is not None


def answer_of(value: bool | None) -> int:
    if value not in (True, False, None):
        raise SemisumError(f"A label is True, False or None, not {value!r}.")
    return UNLABELED if value is None else IN if value else OUT


def is_person(name: str) -> bool:
    return Voice.named(name).kind is Kind.LABEL


def identity(name: str) -> str:
    """The same for every way to type one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
