"""Which columns of a table hold what."""

from collections.abc import Iterable, Mapping, Sequence

import regex

from semisum.core.errors import SemisumError
from semisum.formats.cells import column_key
from semisum.formats.documents.items import ROLES
from semisum.formats.import_report import Columns, as_columns, names_in
from semisum.text.scripts import UNSPACED

NAMES = {
    "text": "text fulltext body content contents article transcript texte texto testo tekst",
    "id": "id docid documentid articleid identifier key uid uuid guid filename file",
    "title": "title headline subject heading titel titre titulo título titolo",
    "summary": "summary summaries highlights abstract tldr referencesummary zusammenfassung",
}
# Of a library's export, where they can be longer than the abstract.
_LISTS = """authors authorfullnames authorswithaffiliations affiliations addresses references
    citedreferences keywords authorkeywords indexkeywords fundingdetails fundingtexts"""
_ANSWERS = ("answer", "comment", "feedback", "remark", "response")
_STOPS = tuple(".!。！।")
_WORD = regex.compile(rf"[^\W\d_]{{2,}}|[{UNSPACED}]")
_ID = regex.compile(r"[!-~]+")  # ASCII, with no spaces

_CHOICES = 12  # at most, of a closed question
_TEXT_WORDS = 3  # or more, in a cell of text
_TEXT_SAMPLE = 500  # characters in which they are counted
_NAME_WORDS = 8  # at most, in a column's name that is no question
_NAME_LENGTH = 200  # characters at most, in any
_ABBREVIATION_LENGTH = 12  # a name this short may end in a stop
_TITLE_LENGTH = 150


def find(table: Mapping[str, Sequence[str]], chosen: Columns) -> Columns:
    """The columns for each role: the chosen ones, or else by name, or else by their cells."""
    names = {column_key(name): name for name in reversed(list(table))}
    found = {role: [_named(n, table, names) for n in names_in(chosen[role])] for role in chosen}
    cells = {name: [cell.strip() for cell in column] for name, column in table.items()}

    def free(candidates: Iterable[str]) -> list[str]:
        return [name for name in candidates if not any(name in taken for taken in found.values())]

    def assign(role: str, candidates: Iterable[str]) -> None:
        if left := free(candidates):
            found.setdefault(role, left[:1])

    by_name = {role: [names[key] for key in NAMES[role].split() if key in names] for role in ROLES}
    assign("text", by_name["text"])
    if "text" not in found:
        found["text"] = _texts({name: cells[name] for name in free(table)}, by_name)
    if not found["text"]:
        raise SemisumError('no column holds text; name one "text", or choose it')
    for role in ROLES[1:]:
        assign(role, by_name[role])
    distinct = [name for name in table if len(set(cells[name]) - {""}) == len(cells[name]) > 1]
    first = next(iter(table))
    if first in distinct and all(map(_ID.fullmatch, cells[first])):
        assign("id", [first])
    assign("title", [name for name in distinct if all(map(_is_title, cells[name]))])
    return as_columns({role: found.get(role, []) for role in ROLES})


def _named(name: str, table: Mapping[str, object], names: Mapping[str, str]) -> str:
    if name not in table and column_key(name) not in names:
        raise SemisumError(f"it has no column {name!r}, only {', '.join(map(repr, table))}")
    return name if name in table else names[column_key(name)]


def _texts(cells: Mapping[str, Sequence[str]], by_name: Mapping[str, list[str]]) -> list[str]:
    """The column with the most text, and any others of people's own words."""
    worded = [name for name in cells if any(map(_has_text, cells[name]))]
    candidates = [name for name in worded if column_key(name) not in _LISTS.split()] or worded
    if not candidates:
        return []
    main = max(candidates, key=lambda name: sum(map(len, cells[name])))
    if main in by_name["summary"]:  # a library's export, which has no more than the abstracts
        return [main]
    others = set(candidates).difference(*by_name.values())
    return [n for n in candidates if n == main or (n in others and _is_free_text(n, cells[n]))]


def _is_free_text(name: str, cells: Sequence[str]) -> bool:
    """A survey's fixed choices may be sentences too, but they repeat."""
    filled = list(filter(None, cells))
    is_answer = name.endswith("?") or column_key(name).startswith(_ANSWERS)
    wordy = {c for c in filled if _is_sentence(c) or is_prose(c) or (is_answer and " " in c)}
    return 2 * len(wordy) > len(filled) or (is_answer and len(wordy) > _CHOICES)


def _has_text(cell: str) -> bool:
    return len(_WORD.findall(cell[:_TEXT_SAMPLE])) >= _TEXT_WORDS or _is_sentence(cell)


def _is_sentence(cell: str) -> bool:
    return cell.endswith(_STOPS) and (" " in cell or not cell.isascii())


def is_prose(cell: str) -> bool:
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
