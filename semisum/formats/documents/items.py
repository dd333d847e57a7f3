"""What a reader is told, and what it gives."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.import_report import Skipped, Table
from semisum.formats.labels.marks import Marked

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
