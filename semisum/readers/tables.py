"""CSV, TSV and Excel tables: a document a row."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import Any

from semisum.documents import Skipped, Table
from semisum.errors import SemisumError
from semisum.readers import columns, label_rows
from semisum.readers.files import File
from semisum.readers.items import Item, Options, parsing
from semisum.readers.plain import from_text

Row = tuple[int, list[str]]  # with its number in the file

_SEPARATORS = ",\t;|\x1f"  # the last stands for none, in a table of one column
_SAMPLE = 50  # rows from which the separator and the header are told


def read_csv(file: File, options: Options) -> Iterator[Item]:
    csv.field_size_limit(2**31 - 1)
    text = file.text()
    separator, spaced = _dialect(text)
    try:
        rows = list(_split(text, separator, strict=True, skipinitialspace=spaced))
    except SemisumError:
        # Many programs write TSV with no quoting, where a quotation mark is only text.
        tabs = {line.count("\t") for line in text.split("\n") if line.strip()}
        if separator != "\t" or len(tabs) > 1:
            raise
        rows = list(_split(text, separator, quoting=csv.QUOTE_NONE))
    yield from _documents(file.name, rows, options, "line")


def read_xlsx(file: File, options: Options) -> Iterator[Item]:
    import openpyxl

    with parsing("an Excel workbook"), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(file.office(), read_only=True, data_only=True)
        with closing(book):
            sheets = {s.title: list(_cells(s)) for s in book if s.sheet_state == "visible"}
    sheets = {title: rows for title, rows in sheets.items() if rows} or {"": []}
    for title, rows in sheets.items():
        name = f"{file.name}#{title}" if len(sheets) > 1 else file.name
        try:
            yield from _documents(name, rows, options, "row")
        except SemisumError as error:
            yield Skipped(name, str(error))


def _split(text: str, separator: str, **dialect: Any) -> Iterator[Row]:
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, **dialect), 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise SemisumError(
            f'line {line} has a quotation mark that is not closed at the end of its cell; write "" '
            "for one inside a cell"
        ) from None


def _dialect(text: str) -> tuple[str, bool]:
    """The separator, and whether spaces follow it. Prose has too many commas for csv.Sniffer."""

    def trial(separator: str) -> tuple[tuple[int, bool, float, int], str, bool]:
        rows = [cells for _, cells in islice(_split(text[:1_000_000], separator), _SAMPLE)] or [[]]
        place = columns.find_header(rows)
        header, *data = rows[place or 0 :]
        regular = sum(len(row) == len(header) for row in data) / max(1, len(data))
        spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])
        # With no header, commas that have spaces after them are those of prose.
        is_table = len(header) > 1 and (place is not None if spaced else regular > 0.7)
        fit = (columns.known_names(header), is_table, regular, len(header) * (is_table or -1))
        return fit, separator, spaced

    return max(map(trial, _SEPARATORS), key=lambda result: result[0])[1:]


def _cells(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = list(map(_as_shown, row))
        if any(map(str.strip, cells)):
            yield number, cells


def _as_shown(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if isinstance(value, str):
        return str(unescape(value)).replace("\r\n", "\n")
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if type(value) in (int, float) and (zeros := re.fullmatch(r"(0+)\.?(0*)", cell.number_format)):
        return f"{value:0{len(zeros[0])}.{len(zeros[2])}f}"  # an id such as 007
    return "" if value is None else str(value)


def _documents(name: str, rows: list[Row], options: Options, unit: str) -> Iterator[Item]:
    place = columns.find_header([cells for _, cells in rows[:_SAMPLE]])
    data = rows if place is None else rows[place + 1 :]
    if not data:
        raise SemisumError("it has a header and no rows" if rows else "it is empty")
    # Only in a CSV file is a cell beyond the header a sign of a separator in unquoted text.
    width = max(len(cells) for _, cells in rows[: 1 if unit == "line" else None])
    typed = [] if place is None else rows[place][1]
    header = _names(typed if typed and unit == "line" else typed + [""] * (width - len(typed)))
    records = {}
    for number, cells in data:
        if any(map(str.strip, cells[len(header) :])):
            reason = (
                "it has more cells than the header; put text that holds the separator in quotes"
            )
            yield Skipped(f"{name}, {unit} {number}", reason)
        elif cells != typed:  # tables that were joined repeat it
            records[number] = dict(zip(header, cells + [""] * len(header), strict=False))
    if label_rows.fits(header):
        yield from label_rows.read(name, {f"{unit} {n}": record for n, record in records.items()})
        return
    cells_of = {column: [record[column] for record in records.values()] for column in header}
    if typed and not typed[0].strip():  # only row numbers, so it is moved from the id's place
        cells_of[header[0]] = cells_of.pop(header[0])
    found = columns.find(cells_of, options.chosen(name))
    yield Table(name, header, found)
    for count, (number, _) in enumerate([] if options.columns_only else data, 1):
        if number in records:
            values = {role: records[number][column] for role, column in found.items()}
            yield _document(values, f"{name}:{count}", f"{name}, {unit} {number}")


def _names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell.strip() or f"column {number}"
        names[f"{name} ({number})" if name in names else name] = None
    return list(names)


def _document(values: dict[str, str], default_id: str, source: str) -> Item:
    id, title, summary = (values.get(role, "").strip() for role in ("id", "title", "summary"))
    try:
        document = from_text(id or default_id, values["text"], title)
    except SemisumError as error:
        return Skipped(f"{source} ({id})" if id else source, str(error))
    return replace(document, summaries=[summary] if summary else None)
