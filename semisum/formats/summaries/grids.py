"""Rows of cells as CSV or as Excel's sheets, one row at a time. No text may become a formula."""

import codecs
import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

from semisum.formats.cells import escape_formula
from semisum.formats.summaries.extracts import Run

# Excel's limits. It counts a cell in UTF-16 units.
MAX_ROWS = 1_048_576
MAX_CELL = 32_767
_UNIT_BYTES = 2

NARROW = 11  # characters: the width of a column of numbers


def write_csv_rows(
    header: Sequence[str], rows: Iterable[Sequence[object]], file: IO[bytes]
) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as the system's old encoding.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file, "replace"))
    writer.writerow(map(escape_formula, header))
    for cells in rows:
        writer.writerow(escape_formula(cell) if isinstance(cell, str) else cell for cell in cells)


@contextmanager
def workbook(file: IO[bytes]) -> Iterator[Any]:
    import xlsxwriter  # slow to import

    with xlsxwriter.Workbook(file, {"constant_memory": True, "nan_inf_to_errors": True}) as book:
        yield book


class Sheet:
    """A header that stays in view, and rows that go on to another sheet when Excel's is full.

    No row is given a height, so a spreadsheet program fits each to its wrapped text.
    """

    def __init__(
        self, book: Any, name: str, columns: list[tuple[str, int]], frozen_columns: int = 0
    ) -> None:
        """Each column is a heading and a width."""
        self._book = book
        self._name = name
        self._columns = columns
        self._frozen_columns = frozen_columns
        wrapped = {"valign": "top", "text_wrap": True}
        self._plain = book.add_format(wrapped)
        self._faint = book.add_format(wrapped | {"italic": True, "font_color": "#5B6570"})
        self._heading = book.add_format(wrapped | {"bold": True, "bottom": 1})
        self._sheets = 0
        self._start_sheet()

    def add(self, cells: Iterable[object]) -> None:
        """A cell is a number, text, a list of `Run`s or None."""
        if self._row + 1 == MAX_ROWS:
            self._start_sheet()
        self._row += 1
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                self._write_runs(column, [Run(cell)], self._plain)
            elif isinstance(cell, list):
                self._write_runs(column, cell, self._plain)
            else:
                self._sheet.write(self._row, column, cell)

    def _start_sheet(self) -> None:
        self._sheets += 1
        name = self._name if self._sheets == 1 else f"{self._name} {self._sheets}"
        self._sheet = self._book.add_worksheet(name)
        self._row = 0
        for column, (heading, width) in enumerate(self._columns):
            self._sheet.set_column(column, column, width, self._plain)
            self._write_runs(column, [Run(heading)], self._heading)
        self._sheet.freeze_panes(1, self._frozen_columns)
        self._sheet.set_landscape()
        self._sheet.fit_to_pages(1, 0)
        self._sheet.repeat_rows(0)

    def add_filter(self) -> None:
        """Call it after the last row."""
        self._sheet.autofilter(0, 0, self._row, len(self._columns) - 1)

    def _write_runs(self, column: int, runs: list[Run], style: Any) -> None:
        runs = list(_within_a_cell(runs))
        if not runs:
            return
        first, *others = runs
        # XlsxWriter would take "<r>" for its own markup, unless it is in parts.
        if first.text.startswith("<r>"):
            runs = [first._replace(text="<"), first._replace(text=first.text[1:]), *others]
        if len(runs) == 1:
            style = self._faint if first.is_faint else style
            self._sheet.write_string(self._row, column, first.text, style)
            return
        fonts_and_texts = []
        for run in runs:
            fonts_and_texts += [self._faint if run.is_faint else style, run.text]
        self._sheet.write_rich_string(self._row, column, *fonts_and_texts, style)


def _within_a_cell(runs: list[Run]) -> Iterator[Run]:
    """Those that have text, as far as a cell holds them. A cut is marked with an ellipsis."""
    encoded = [run.text.encode("utf-16-le", "replace") for run in runs]
    room = _UNIT_BYTES * MAX_CELL
    is_cut = sum(map(len, encoded)) > room
    if is_cut:
        room -= _UNIT_BYTES
    for run, units in zip(runs, encoded, strict=True):
        text = units[:room].decode("utf-16-le", "ignore")
        room -= len(units)
        if room < 0:
            yield run._replace(text=f"{text}…")
            return
        if text:
            yield run._replace(text=text)
