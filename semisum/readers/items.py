"""What a reader is told, and what it gives."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from semisum.documents import Document, Skipped, Table
from semisum.errors import SemisumError

ROLES = ("text", "id", "title", "summary")


@dataclass(frozen=True)
class Options:
    """`columns` gives a column's name for some of ROLES, where "" means that there is none."""

    columns: Mapping[str, str] = field(default_factory=dict)
    by_table: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # the same, for one
    columns_only: bool = False  # stop before a table's rows
    audio: bool = True  # read the recordings that go with transcripts
    streaming: bool = False  # the documents are not all kept, so JSON Lines can be of any size

    def __post_init__(self) -> None:
        if unknown := set(self.columns) - set(ROLES):
            raise SemisumError(f"A column can hold {', '.join(ROLES)}, but not {min(unknown)!r}.")

    def chosen(self, table: str) -> dict[str, str]:
        return {**self.columns, **self.by_table.get(table, {})}


class Mark(NamedTuple):
    """A label on a stretch of text, as a file gives it."""

    start: int
    end: int
    label: bool | None = True  # None for one of semisum's that was deleted
    quote: str | None = None  # the text between the offsets
    time: str | None = None
    name: str | None = None  # that another tool gives the span


class Reading(NamedTuple):
    """One person's marks in one document."""

    annotator: str  # empty if the file does not say
    marks: list[Mark]
    finished: bool = True  # False where the file cannot show that they read the document
    time: str | None = None
    utf16: bool = False  # the likelier unit of the offsets
    prefilled: bool = False  # it may repeat labels that semisum exported
    is_exported: bool = False  # it is semisum's own record of someone's labels


class Marked(NamedTuple):
    """A document that comes with labels."""

    file: str
    id: str
    document: Document | None  # None if the file has only some of its sentences
    readings: list[Reading]
    doubts: list[str]
    named: bool = True  # False if the id was made up
    offered: Sequence[Mark] = ()  # the spans that semisum's export gave the tool


Item = Document | Marked | Skipped | Table


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Around another library's parser, which may raise anything at a damaged file."""
    try:
        yield
    except SemisumError:
        raise
    except Exception as error:
        raise SemisumError(f"it is damaged, or is not {kind}") from error
