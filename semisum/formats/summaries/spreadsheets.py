"""CSV and XLSX: a row for each sentence. No text may become a formula."""

import codecs
import csv
from collections.abc import Iterator
from typing import IO, Any

from semisum.core.documents import Pairs
from semisum.formats.cells import escape_formula
from semisum.formats.summaries.parts import WHERE, fields_of, one_line

_FIELDS = ("index", "text", "picked", "score", *WHERE, "start", "end")
_COLUMNS = ("document", "title", *_FIELDS)
_WIDTHS = {"document": 28, "title": 28, "text": 90, "speaker": 16}
_USUAL_WIDTH = 10

# Excel's limits. It counts a cell in UTF-16 units.
MAX_ROWS = 1_048_576
MAX_CELL = 32_767
_UNIT_BYTES = 2


def write_csv(pairs: Pairs, file: IO[bytes]) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as the system's old encoding.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file, "replace"))
    writer.writerow(_COLUMNS)
    for cells in _rows(pairs):
        writer.writerow(escape_formula(cell) if isinstance(cell, str) else cell for cell in cells)


def write_xlsx(pairs: Pairs, file: IO[bytes]) -> None:
    import xlsxwriter  # slow to import

    options = {"constant_memory": True, "nan_inf_to_errors": True}
    with xlsxwriter.Workbook(file, options) as book:
        sheet = _add_sheet(book)
        row = 0
        for cells in _rows(pairs):
            row += 1
            if row == MAX_ROWS:
                sheet = _add_sheet(book)
                row = 1
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    _write_string(sheet, row, column, cell)
                else:
                    sheet.write(row, column, cell)


def _rows(pairs: Pairs) -> Iterator[list[object]]:
    for document, summary in pairs:
        for sentence in summary.sentences:
            cells = (document.id, document.title, *fields_of(sentence, _FIELDS).values())
            yield list(map(_tidy, cells))


def _tidy(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return one_line(cell) or None


def _add_sheet(book: Any) -> Any:
    count = len(book.worksheets())
    sheet = book.add_worksheet(f"Summaries {count + 1}" if count else "Summaries")
    for column, name in enumerate(_COLUMNS):
        style = book.add_format({"valign": "top", "text_wrap": name in _WIDTHS})
        sheet.set_column(column, column, _WIDTHS.get(name, _USUAL_WIDTH), style)
    sheet.write_row(0, 0, _COLUMNS, book.add_format({"bold": True, "bottom": 1}))
    sheet.freeze_panes(1, 0)
    return sheet


def _write_string(sheet: Any, row: int, column: int, text: str) -> None:
    units = text.encode("utf-16-le", "replace")
    if len(units) > _UNIT_BYTES * MAX_CELL:
        units = units[: _UNIT_BYTES * (MAX_CELL - 1)] + "…".encode("utf-16-le")
    text = units.decode("utf-16-le", "ignore")
    if text.startswith("<r>"):  # XlsxWriter would take it for its own markup, unless it is in parts
        sheet.write_rich_string(row, column, "<", "r", text.removeprefix("<r"))
    else:
        sheet.write_string(row, column, text)
