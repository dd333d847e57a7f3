"""What an import tells its user."""

from dataclasses import dataclass, field
from typing import NamedTuple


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
    columns: dict[str, str]

    def __str__(self) -> str:
        found = (f"{role} from {name!r}" for role, name in self.columns.items())
        return f"{self.source}: {', '.join(found)}"


@dataclass(frozen=True)
class Report:
    """What an import did: the ids that it added, and what it left out and why."""

    added: list[str]
    skipped: list[Skipped]
    tables: list[Table] = field(default_factory=list)
    labels: int = 0
    doubtful: list[Skipped] = field(default_factory=list)  # labels to look at again
