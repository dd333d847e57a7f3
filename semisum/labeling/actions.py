"""What people do to a project, as the log holds it."""

import unicodedata
import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from semisum.core.labels import SETTLED, Kind, Voter

FIRST_QUESTION = "first"  # the key of the question that a project starts with


class Entry(NamedTuple):
    """One answer in the log, tied to characters so that no new splitter can move it."""

    document: str
    start: int
    end: int
    answer: int

    @property
    def place(self) -> tuple[str, int, int]:
        return self.document, self.start, self.end


class Boundary(NamedTuple):
    """The character at which a sentence starts after a split, or started before a join."""

    document: str
    offset: int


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
    question: str = FIRST_QUESTION  # the key of the one that its answers are to

    @property
    def voter(self) -> Voter:
        return SETTLED if self.kind is Kind.SETTLEMENT else Voter(self.kind, self.annotator)

    @property
    def document(self) -> str | None:
        if self.boundary:
            return self.boundary.document
        return self.entries[0].document if self.entries else None

    @property
    def is_revision(self) -> bool:
        """Whether it changes how earlier actions are read."""
        return self.boundary is not None or self.former is not None

    def concerns(self, question: str) -> bool:
        """A split, a join or a change of name is every question's."""
        return self.is_revision or self.question == question


def identity(name: str) -> str:
    """The same for every way to type one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
