"""What a reader is told, and what it gives."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.import_report import Columns, Skipped, Table
from semisum.formats.labels.marks import Marked

ROLES = ("text", "id", "title", "summary")


@dataclass(frozen=True)
class Options:
    """`columns` gives a column's name for some of ROLES, where "" means that there is none."""

    columns: Columns = field(default_factory=dict)
    by_table: Mapping[str, Columns] = field(default_factory=dict)  # the same, for one
    columns_only: bool = False  # stop before a table's rows
    audio: bool = True  # read the recordings that go with transcripts
    streaming: bool = False  # the documents are not all kept, so JSON Lines can be of any size
    encoding: str | None = None  # of text files that are not in Unicode

    def __post_init__(self) -> None:
        if unknown := set(self.columns) - set(ROLES):
            raise SemisumError(f"A column can hold {', '.join(ROLES)}, but not {min(unknown)!r}.")
        if any(not isinstance(self.columns.get(role, ""), str) for role in ROLES[1:]):
            raise SemisumError("Only the text can come from several columns.")
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise SemisumError(
                f"There is no encoding {self.encoding!r}. Try windows-1252."
            ) from None

    def chosen(self, table: str) -> Columns:
        return {**self.columns, **self.by_table.get(table, {})}


class Completion(NamedTuple):
    """What joins a document that a project already has."""

    id: str
    summaries: list[str] | None = None
    acoustics: list[list[float] | None] | None = None
    recording: bytes | None = None


Item = Document | Marked | Completion | Skipped | Table


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Around another library's parser, which may raise anything at a damaged file."""
    try:
        yield
    except SemisumError:
        raise
    except Exception as error:
        raise SemisumError(f"it is damaged, or is not {kind}") from error
