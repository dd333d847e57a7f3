"""Which row of a table is its header, if it has one."""

import re
from collections.abc import Sequence
from itertools import takewhile

from semisum.formats.cells import column_key
from semisum.formats.documents.columns import NAMES, is_prose

_KNOWN = {name for names in NAMES.values() for name in names.split()}
_HINTS = """answer answers comment comments description feedback message name note notes question
    remarks reply response responses review reviews antwort kommentar commentaire comentario"""
_LIKELY = _KNOWN | set(_HINTS.split())  # words in a header
_VALUE = re.compile(r"\S*\d\S*(?: [\d:]+)?")  # a number, a date or a code
_TOP_ROWS = 20  # among which a header is looked for
_HEADER_LINES = 3  # a header may have a row or two above its names


def known_names(row: Sequence[str]) -> int:
    return len(_KNOWN.intersection(map(column_key, row)))


def find(rows: Sequence[Sequence[str]]) -> int | None:
    """The header's place among a table's first rows that are not blank. Titles may be above it."""
    filled = [len([cell for cell in row if cell.strip()]) for row in rows]
    widest = max(filled, default=0)

    def is_above_the_data(n: int) -> bool:
        return known_names(rows[n]) > 1 or filled[n] < 2 or not any(map(is_prose, rows[n]))

    top = list(takewhile(is_above_the_data, range(min(len(rows), _TOP_ROWS))))
    # A header may leave one column unnamed.
    wide = [n for n in top if filled[n] >= max(widest - 1, min(widest, 2))]
    named = [n for n in top if known_names(rows[n])]
    if wide:
        named = [n for n in named if n < wide[0] + _HEADER_LINES]
    if wide and _is_worded_as_header(rows[wide[0]]):  # below it, "Content" is someone's answer
        named = [n for n in named if n <= wide[0] or known_names(rows[n]) > 1]
    if named:
        return max(named, key=lambda n: (known_names(rows[n]), n in wide))
    if wide and not _is_data(rows[wide[0]], rows[wide[0] + 1 :]):
        return wide[0]
    return None


def _is_data(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a first row is like the others. In doubt it is, so that no answer is lost."""
    cells = [cell.strip() for cell in row]
    if any(map(is_prose, cells)):
        return True
    if _is_worded_as_header(cells):
        return False
    others = [other for other in below if other != row]
    columns = [[other[n].strip() for other in others if n < len(other)] for n in range(len(cells))]
    for cell, column in zip(cells, columns, strict=True):
        is_like_the_next = _VALUE.fullmatch(cell) and _shape(cell) in map(_shape, column[:1])
        if is_like_the_next or (cell and cell in column):
            return True
    _, above_the_text = max(zip((sum(map(len, c)) for c in columns), cells, strict=True))
    return " " in above_the_text and not above_the_text.istitle()


def _is_worded_as_header(row: Sequence[str]) -> bool:
    words = {word for cell in row for word in re.findall(r"[^\W_]+", cell.lower())}
    return bool(words & _LIKELY) or any(cell.rstrip().endswith(("?", ":")) for cell in row)


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)
