"""CSV, TSV and Excel tables: a document a row."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from semisum.core.errors import SemisumError
from semisum.formats.documents import columns, headers, sheets, speech
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Item, Options
from semisum.formats.documents.rows import cell, from_row
from semisum.formats.documents.sheets import Row
from semisum.formats.import_report import Doubt, LeftOut, Skipped, Table
from semisum.formats.labels.rows import holds_labels, read_label_rows

_SEPARATORS = ",\t;|\x1f"  # the last stands for none, in a table of one column
_SAMPLE = 50  # rows from which the separator and the header are told
_SAMPLE_CHARACTERS = 1_000_000
_REGULAR = 0.7  # the share of a table's rows that are as wide as its header
_LARGEST_CELL = 2**31 - 1  # that the csv module allows on every system


def read_csv(file: File, options: Options) -> Iterator[Item]:
    csv.field_size_limit(_LARGEST_CELL)
    text = file.text()
    separator, spaced, _ = _dialect(text)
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
    found = [sheet for sheet in sheets.read(file) if sheet.rows or sheet.gaps]
    if not found:
        raise SemisumError("it is empty")
    for title, rows, gaps in found:
        name = f"{file.name}#{title}" if len(found) > 1 else file.name
        yield from (LeftOut(name, gap) for gap in gaps)
        try:
            yield from _documents(name, rows, options, "row")
        except SemisumError as error:
            yield Skipped(name, str(error))


def _split(text: str, separator: str, **dialect: Any) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, **dialect)
    line = 1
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


class _Dialect(NamedTuple):
    separator: str
    is_spaced: bool  # spaces follow the separator
    fit: tuple[int, bool, float, int]  # how much like a table it makes a text; higher is better


def _dialect(text: str) -> _Dialect:
    """Prose has too many commas for csv.Sniffer."""
    sample = text[:_SAMPLE_CHARACTERS]
    trials = (_try_separator(sample, separator) for separator in _SEPARATORS)
    return max(trials, key=lambda dialect: dialect.fit)


def _try_separator(text: str, separator: str) -> _Dialect:
    rows = [cells for _, cells in islice(_split(text, separator), _SAMPLE)] or [[]]
    place = headers.find(rows)
    header, *data = rows[place or 0 :]
    regular = sum(len(row) == len(header) for row in data) / max(1, len(data))
    is_spaced = len(header) > 1 and all(name.startswith(" ") for name in header[1:])
    # With no header, commas that have spaces after them are those of prose.
    is_plausible = place is not None if is_spaced else regular > _REGULAR
    is_table = len(header) > 1 and is_plausible
    width = len(header) if is_table else -len(header)  # prose is best left in one piece
    return _Dialect(separator, is_spaced, (headers.known_names(header), is_table, regular, width))


def _documents(name: str, rows: list[Row], options: Options, unit: str) -> Iterator[Item]:
    place = headers.find([cells for _, cells in rows[:_SAMPLE]])
    data = rows if place is None else rows[place + 1 :]
    if not data:
        raise SemisumError("it has a header and no rows" if rows else "it is empty")
    typed = [] if place is None else rows[place][1]
    # Only in a CSV file is a cell beyond the header a sign of a separator in unquoted text.
    widths = [len(cells) for _, cells in rows]
    width = widths[place or 0] if unit == "line" else max(widths)
    header = _names(typed + [""] * (width - len(typed)))
    records = {}
    for number, cells in data:
        if any(map(str.strip, cells[len(header) :])):
            reason = (
                "it has more cells than the header; put text that holds the separator in quotes"
            )
            yield Skipped(f"{name}, {unit} {number}", reason)
        elif cells != typed:  # tables that were joined repeat it
            records[number] = dict(zip(header, cells + [""] * len(header), strict=False))
    if holds_labels(header):
        yield from read_label_rows(name, {f"{unit} {n}": record for n, record in records.items()})
        return
    cells_of = {column: [record[column] for record in records.values()] for column in header}
    if speech.is_whisper_table(cells_of) and not options.chosen(name):
        if not options.columns_only:
            yield speech.read_whisper_table(name, records.values())
            if others := speech.unread_columns(cells_of):
                yield Doubt(name, f"it is read as a transcript, without {', '.join(others)}")
        return
    if typed and not typed[0].strip():  # only row numbers, so it is moved from the id's place
        cells_of[header[0]] = cells_of.pop(header[0])
    found = columns.find(cells_of, options.chosen(name))
    yield Table(name, header, found)
    if options.columns_only:
        return
    if place is None:
        yield Doubt(name, "it seems to have no header, so its first row is a document too")
    elif any(len(cells) >= len(typed) and all(cells) for _, cells in rows[:place]):
        reason = f"{unit} {rows[place][0]} seems to be its header, so those above are not read"
        yield Doubt(name, reason)
    for count, (number, _) in enumerate(data, 1):
        if number in records:
            id = cell(records[number], found, "id")
            try:
                yield replace(
                    from_row(id or f"{name}:{count}", records[number], found), source=name
                )
            except SemisumError as error:
                yield Skipped(f"{name}, {unit} {number}" + (f" ({id})" if id else ""), str(error))


def _names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, typed in enumerate(header, 1):
        name = typed.strip() or f"column {number}"
        names[f"{name} ({number})" if name in names else name] = None
    return list(names)
