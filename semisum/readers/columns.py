"""Which row of a table is its header, and which columns hold what."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from semisum.errors import SemisumError
from semisum.readers.items import ROLES

_NAMES = {
    "text": "text fulltext body content contents article transcript texte texto testo tekst",
    "id": "id docid documentid articleid identifier key uid uuid guid filename file",
    "title": "title headline subject heading titel titre titulo título titolo",
    "summary": "summary summaries highlights abstract tldr referencesummary zusammenfassung",
}
_KNOWN = {name for names in _NAMES.values() for name in names.split()}
_STOPS = tuple(".!。！।")


def key(name: str) -> str:
    """A column's name, whatever its letter case and spacing."""
    return re.sub(r"[\s_-]", "", name.casefold())


def known_names(row: Sequence[str]) -> int:
    return len(_KNOWN.intersection(map(key, row)))


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The header's place among a table's first rows that are not blank. Titles may be above it."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    widest = max(filled, default=0)

    def is_above_the_data(n: int) -> bool:
        return known_names(rows[n]) > 1 or filled[n] < 2 or not any(map(_is_prose, rows[n]))

    top = list(takewhile(is_above_the_data, range(min(len(rows), 20))))
    # A header may leave one column unnamed.
    wide = [n for n in top if filled[n] >= max(widest - 1, min(widest, 2))]
    named = [
        n for n in top if known_names(rows[n]) and (not wide or n <= wide[0] + 2 or widest < 2)
    ]
    if named:
        return max(named, key=lambda n: (known_names(rows[n]), n in wide))
    return wide[0] if wide and not any(map(_is_prose, rows[wide[0]])) else None


def find(table: Mapping[str, Sequence[str]], chosen: Mapping[str, str]) -> dict[str, str]:
    """The column for each role: the chosen one, or else by its name, or else by its cells."""
    names = {key(name): name for name in reversed(list(table))}
    found = {}
    for role, name in chosen.items():
        if name and key(name) not in names:
            raise SemisumError(f"it has no column {name!r}, only {', '.join(map(repr, table))}")
        found[role] = name and (name if name in table else names[key(name)])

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
    first = [name for name in list(table)[:1] if name in distinct]
    assign("id", [name for name in first if all(re.fullmatch(r"[!-~]+", c) for c in cells[name])])
    assign("summary", [n for n in longest if n in distinct and all(map(_is_sentence, cells[n]))])
    assign("title", [name for name in distinct if all(map(_is_title, cells[name]))])
    return {role: found[role] for role in ROLES if found.get(role)}


def _has_text(cell: str) -> bool:
    return len(re.findall(r"[^\W\d_]{2,}|[\u3040-\u9fff]", cell[:500])) > 2 or _is_sentence(cell)


def _is_sentence(cell: str) -> bool:
    return cell.endswith(_STOPS) and (" " in cell or not cell.isascii())


def _is_prose(cell: str) -> bool:
    """A survey's header may be a long question, so that is not enough."""
    cell = cell.strip()
    is_long = len(cell.split(maxsplit=9)) > 8 and not cell.endswith(("?", ":", ")"))
    return is_long or len(cell) > 200 or (_is_sentence(cell) and len(cell) > 12)


def _is_title(cell: str) -> bool:
    return len(cell) <= 150 and " " in cell and _has_text(cell) and not cell.endswith(_STOPS)
