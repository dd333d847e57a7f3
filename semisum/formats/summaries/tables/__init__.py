"""The table as a file. Each writer takes one row at a time, and writes to a binary file."""

from collections.abc import Callable
from pathlib import Path
from typing import IO, NamedTuple

from semisum.core import saving
from semisum.core.table import Table
from semisum.formats.summaries.parts import format_name
from semisum.formats.summaries.tables import page, sheets


class TableFormat(NamedTuple):
    title: str
    suffix: str
    write: Callable[[Table, IO[bytes]], None]
    binary: bool = False

    def save(self, table: Table, path: Path | None) -> None:
        """To a file, or with no path to standard output."""
        with saving.output(path, self.binary) as file:
            self.write(table, file)


TABLE_FORMATS = {
    "xlsx": TableFormat("Excel", ".xlsx", sheets.write_xlsx, binary=True),
    "html": TableFormat("HTML report", ".html", page.write_html),
    "csv": TableFormat("CSV", ".csv", sheets.write_csv),
}


def find_table_format(format: str | None, path: Path | None) -> TableFormat:
    """The format named, or else the one that a file's name ends in. With neither, CSV."""
    if not (format or path):
        return TABLE_FORMATS["csv"]
    suffixes = {name: known.suffix for name, known in TABLE_FORMATS.items()}
    return TABLE_FORMATS[format_name(format, path, suffixes)]
