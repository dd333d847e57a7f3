"""What an import tells its user."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Columns = Mapping[str, str | Sequence[str]]  # by role; the text may come from several


def names_in(columns: str | Sequence[str]) -> list[str]:
    return list(filter(None, [columns] if isinstance(columns, str) else columns))


def as_columns(names: Mapping[str, list[str]]) -> dict[str, str | Sequence[str]]:
    return {role: own[0] if len(own) == 1 else own for role, own in names.items() if own}


class Skipped(NamedTuple):
    source: str
    reason: str

    def __str__(self) -> str:
        return f"{self.source}: {self.reason}"


class LeftOut(Skipped):
    """A part of a file, such as a scanned page, whose other parts were read."""


class Doubt(Skipped):
    """Something that was read, and is worth a look."""


class Table(NamedTuple):
    """A table's column names, and which of them holds the text, id, title and summary."""

    source: str
    header: list[str]
    columns: Columns

    def __str__(self) -> str:
        names = {role: map(repr, names_in(columns)) for role, columns in self.columns.items()}
        found = (f"{role} from {' and '.join(names[role])}" for role in names)
        return f"{self.source}: {', '.join(found)}"


@dataclass(frozen=True)
class Report:
    """What an import did: the ids that it added, and what it left out and why."""

    added: list[str]
    skipped: list[Skipped]
    tables: list[Table] = field(default_factory=list)
    labels: int = 0
    doubtful: list[Skipped] = field(default_factory=list)  # labels and guesses to look at
    completed: list[str] = field(default_factory=list)  # ids that got audio or summaries
    questions: list[str] = field(default_factory=list)  # the names of those that it made

    @property
    def offered(self) -> int:
        """The files and rows that were added, and those that were skipped whole."""
        return len(self.added) + sum(not isinstance(item, LeftOut) for item in self.skipped)
