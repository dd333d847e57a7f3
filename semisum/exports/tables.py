"""CSV and XLSX: a row for each sentence. No text may become a formula."""

import codecs
import csv
from collections.abc import Iterator
from typing import IO, Any

from semisum.exports.parts import WHERE, Pairs, one_line

_FIELDS = ("index", "text", "picked", "score", *WHERE, "start", "end")
_COLUMNS = ("document", "title", *_FIELDS)
_WIDTHS = {"document": 28, "title": 28, "text": 90, "speaker": 16}

# Excel's limits. It counts a cell in UTF-16 units.
MAX_ROWS = 1_048_576
MAX_CELL = 32_767


def write_csv(pairs: Pairs, file: IO[bytes]) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as the system's old encoding.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file, "replace"))
    writer.writerow(_COLUMNS)
    writer.writerows(map(_defused, row) for row in _rows(pairs))


def write_xlsx(pairs: Pairs, file: IO[bytes]) -> None:
    import xlsxwriter  # slow to import

    options = {"constant_memory": True, "nan_inf_to_errors": True}
    with xlsxwriter.Workbook(file, options) as book:
        sheet, row = _add_sheet(book), 0
        for cells in _rows(pairs):
            row += 1
            if row == MAX_ROWS:
                sheet, row = _add_sheet(book), 1
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    _write_string(sheet, row, column, cell)
                else:
                    sheet.write(row, column, cell)


def _rows(pairs: Pairs) -> Iterator[list[object]]:
    for document, summary in pairs:
        for sentence in summary.sentences:
            cells = (document.id, document.title, *(getattr(sentence, name) for name in _FIELDS))
            yield [one_line(cell) or None if isinstance(cell, str) else cell for cell in cells]


def _defused(cell: object) -> object:
    """CSV has no types, and an apostrophe is how spreadsheets mark text."""
    return f"'{cell}" if isinstance(cell, str) and cell[0] in "=+-@" else cell


def _add_sheet(book: Any) -> Any:
    count = len(book.worksheets())
    sheet = book.add_worksheet(f"Summaries {count + 1}" if count else "Summaries")
    for column, name in enumerate(_COLUMNS):
        style = book.add_format({"valign": "top", "text_wrap": name in _WIDTHS})
        sheet.set_column(column, column, _WIDTHS.get(name, 10), style)
    sheet.write_row(0, 0, _COLUMNS, book.add_format({"bold": True, "bottom": 1}))
    sheet.freeze_panes(1, 0)
    return sheet


def _write_string(sheet: Any, row: int, column: int, text: str) -> None:
    units = text.encode("utf-16-le", "replace")
    if len(units) > 2 * MAX_CELL:
        units = units[: 2 * MAX_CELL - 2] + "…".encode("utf-16-le")
    text = units.decode("utf-16-le", "ignore")
    if text.startswith("<r>"):  # XlsxWriter would take it for its own markup, unless it is in parts
        sheet.write_rich_string(row, column, "<", "r", text[2:])
    else:
        sheet.write_string(row, column, text)
