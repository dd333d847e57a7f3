"""Which row of a table is its header, and which columns hold what."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

import regex

from semisum.core.errors import SemisumError
from semisum.formats.cells import column_key
from semisum.formats.documents.items import ROLES
from semisum.text.scripts import UNSPACED

_NAMES = {
    "text": "text fulltext body content contents article transcript texte texto testo tekst",
    "id": "id docid documentid articleid identifier key uid uuid guid filename file",
    "title": "title headline subject heading titel titre titulo título titolo",
    "summary": "summary summaries highlights abstract tldr referencesummary zusammenfassung",
}
_KNOWN = {name for names in _NAMES.values() for name in names.split()}
_STOPS = tuple(".!。！।")
_WORD = regex.compile(rf"[^\W\d_]{{2,}}|[{UNSPACED}]")
_ID = regex.compile(r"[!-~]+")  # ASCII, with no spaces

_TOP_ROWS = 20  # among which a header is looked for
_HEADER_LINES = 3  # a header may have a row or two above its names
_TEXT_WORDS = 3  # or more, in a cell of text
_TEXT_SAMPLE = 500  # characters in which they are counted
_NAME_WORDS = 8  # at most, in a column's name that is no question
_NAME_LENGTH = 200  # characters at most, in any
_ABBREVIATION_LENGTH = 12  # a name this short may end in a stop
_TITLE_LENGTH = 150


def known_names(row: Sequence[str]) -> int:
    return len(_KNOWN.intersection(map(column_key, row)))


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The header's place among a table's first rows that are not blank. Titles may be above it."""
    filled = [len([cell for cell in row if cell.strip()]) for row in rows]
    widest = max(filled, default=0)

    def is_above_the_data(n: int) -> bool:
        return known_names(rows[n]) > 1 or filled[n] < 2 or not any(map(_is_prose, rows[n]))

    top = list(takewhile(is_above_the_data, range(min(len(rows), _TOP_ROWS))))
    # A header may leave one column unnamed.
    wide = [n for n in top if filled[n] >= max(widest - 1, min(widest, 2))]
    named = [n for n in top if known_names(rows[n])]
    if wide and widest > 1:
        named = [n for n in named if n < wide[0] + _HEADER_LINES]
    if named:
        return max(named, key=lambda n: (known_names(rows[n]), n in wide))
    if wide and not any(map(_is_prose, rows[wide[0]])):
        return wide[0]
    return None


def find(table: Mapping[str, Sequence[str]], chosen: Mapping[str, str]) -> dict[str, str]:
    """The column for each role: the chosen one, or else by its name, or else by its cells."""
    names = {column_key(name): name for name in reversed(list(table))}
    found = {}
    for role, name in chosen.items():
        if name and column_key(name) not in names:
            raise SemisumError(f"it has no column {name!r}, only {', '.join(map(repr, table))}")
        is_exact = not name or name in table
        found[role] = name if is_exact else names[column_key(name)]

    def assign(role: str, candidates: Sequence[str]) -> None:
        if free := [name for name in candidates if name not in found.values()]:
            found.setdefault(role, free[0])

    def by_name(role: str) -> list[str]:
        return [names[name] for name in _NAMES[role].split() if name in names]

    cells = {name: [cell.strip() for cell in column] for name, column in table.items()}
    longest = sorted(table, key=lambda name: -sum(map(len, cells[name])))
    distinct = [name for name in table if len(set(cells[name]) - {""}) == len(cells[name]) > 1]
    assign("text", by_name("text") + [name for name in longest if any(map(_has_text, cells[name]))])
    if not found.get("text"):
        raise SemisumError('no column holds text; name one "text", or choose it')
    for role in ROLES[1:]:
        assign(role, by_name(role))
    first = next(iter(table))
    if first in distinct and all(map(_ID.fullmatch, cells[first])):
        assign("id", [first])
    assign("summary", [n for n in longest if n in distinct and all(map(_is_sentence, cells[n]))])
    assign("title", [name for name in distinct if all(map(_is_title, cells[name]))])
    return {role: found[role] for role in ROLES if found.get(role)}


def _has_text(cell: str) -> bool:
    return len(_WORD.findall(cell[:_TEXT_SAMPLE])) >= _TEXT_WORDS or _is_sentence(cell)


def _is_sentence(cell: str) -> bool:
    return cell.endswith(_STOPS) and (" " in cell or not cell.isascii())


def _is_prose(cell: str) -> bool:
    """A survey's header may be a long question, so that is not enough."""
    cell = cell.strip()
    if len(cell) > _NAME_LENGTH:
        return True
    is_long = len(cell.split()) > _NAME_WORDS and not cell.endswith(("?", ":", ")"))
    return is_long or (_is_sentence(cell) and len(cell) > _ABBREVIATION_LENGTH)


def _is_title(cell: str) -> bool:
    return (
        len(cell) <= _TITLE_LENGTH and " " in cell and _has_text(cell) and not cell.endswith(_STOPS)
    )
