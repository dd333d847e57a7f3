"""The cells of an Excel workbook, as they are shown."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from typing import Any, NamedTuple

from semisum.formats.documents import packages
from semisum.formats.documents.files import File
from semisum.formats.documents.items import parsing

Row = tuple[int, list[str]]  # with its number in the file

_ZEROS = re.compile(r"(0+)\.?(0*)")  # a number format that pads, as for the id 007
_HIDDEN_OR_FORMULA = re.compile(rb"""hidden=["'][1t]|<(?:\w+:)?f[ >/]""")
_YES = ("1", "true")
_COLUMNS = 16_384  # that a sheet can have
_NAMED = 5  # cells or rows in a message


class Sheet(NamedTuple):
    title: str
    rows: list[Row]
    gaps: list[str]  # what is not among the rows, and why


class _Unread(NamedTuple):
    """What openpyxl does not tell when it streams."""

    rows: set[int]
    columns: set[int]
    formulas: list[str]  # that have no stored value


def read(file: File) -> list[Sheet]:
    import openpyxl  # slow to import

    with parsing("an Excel workbook"), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(file.package(), read_only=True, data_only=True)
        with closing(book):
            return [_sheet(sheet) for sheet in book if sheet.sheet_state == "visible"]


def _sheet(sheet: Any) -> Sheet:
    with sheet._get_source() as source:
        unread = _unread(source.read())
    gaps = []
    if unread.formulas:
        cells = _some(unread.formulas)
        gaps.append(f"the formulas in {cells} have no stored value; open it in Excel, and save it")
    if unread.rows:
        gaps.append(
            f"its rows {_some(list(map(str, sorted(unread.rows))))} are hidden or filtered out"
        )
    return Sheet(sheet.title, list(_rows(sheet, unread)), gaps)


def _unread(xml: bytes) -> _Unread:
    unread = _Unread(set(), set(), [])
    if _HIDDEN_OR_FORMULA.search(xml):
        for element in packages.parse(xml).iter("{*}row", "{*}col", "{*}f"):
            if element.tag.endswith("f"):
                cell = element.getparent()
                is_text = cell.get("t") == "str" and cell.find("{*}v") is not None
                if not cell.findtext("{*}v") and not is_text:
                    unread.formulas.append(cell.get("r", "a cell"))
            elif element.get("hidden") in _YES and element.get("min"):
                unread.columns.update(
                    range(int(element.get("min")), min(int(element.get("max")), _COLUMNS) + 1)
                )
            elif element.get("hidden") in _YES and len(element):
                unread.rows.add(int(element.get("r")))
    return unread


def _rows(sheet: Any, unread: _Unread) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_as_shown(cell) for n, cell in enumerate(row, 1) if n not in unread.columns]
        while cells and not cells[-1].strip():  # a cell that is only formatted may be far out
            cells.pop()
        if cells and number not in unread.rows:
            yield number, cells


def _as_shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        from openpyxl.utils.escape import unescape

        return str(unescape(value)).replace("\r\n", "\n")
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if type(value) in (int, float) and (zeros := _ZEROS.fullmatch(cell.number_format)):
        width = len(zeros[0])
        decimals = len(zeros[2])
        return f"{value:0{width}.{decimals}f}"
    return str(value)


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
