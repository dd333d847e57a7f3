"""JSON and JSON Lines: a document an object."""

import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from semisum.core.errors import SemisumError
from semisum.formats.documents import columns
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Item, Options
from semisum.formats.documents.records import from_record, string
from semisum.formats.documents.rows import from_row
from semisum.formats.documents.speech import is_whisper, read_whisper
from semisum.formats.import_report import Skipped, Table, as_columns, names_in
from semisum.formats.labels.marks import OWN, Marked
from semisum.formats.labels.records import (
    flatten_task,
    listed_questions,
    offered_marks,
    read_annotations,
)

_SAMPLE = 200  # objects from which the keys are told
_BROKEN = object()
_KEYS = {"text": "text", "id": "id", "title": "title", "summary": "summaries"}


def read_lines(file: File, options: Options) -> Iterator[Item]:
    lines = _numbered(file.lines(options.streaming))
    first = next(lines, None)
    if first is None:
        raise SemisumError("it is empty")
    _, line = first
    if line.lstrip().startswith("["):
        yield from read_json(file, options)
    else:
        yield from _lines(file.name, chain([first], lines), options)


def read_json(file: File, options: Options) -> Iterator[Item]:
    yield from _whole(file.name, file.text(), options)


def _whole(name: str, text: str, options: Options) -> Iterator[Item]:
    try:
        value = _parse(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":  # JSON Lines by another name
            return _lines(name, _numbered(io.StringIO(text)), options)
        raise SemisumError(f"it is not valid JSON, at line {error.lineno}") from None
    except (ValueError, RecursionError):
        raise SemisumError("it is not valid JSON") from None
    if is_whisper(value):
        return iter([read_whisper(name, value)])
    if isinstance(value, dict) and not _is_corpus(_record(value)):  # {"articles": [...]}
        lists = (v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict))
        value = max(lists, key=len, default=value)
    if not isinstance(value, list):
        return _documents(name, [(0, value)], options, "")
    values = ({"text": entry} if isinstance(entry, str) else entry for entry in value)
    return _documents(name, enumerate(values, 1), options, "item")


def _numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(lines, 1) if not line.isspace())


def _lines(name: str, lines: Iterable[tuple[int, str]], options: Options) -> Iterator[Item]:
    def values() -> Iterator[tuple[int, Any]]:
        for number, line in lines:
            try:
                yield number, _parse(line)
            except (ValueError, RecursionError):
                yield number, _BROKEN

    return _documents(name, values(), options, "line")


def _parse(text: str) -> Any:
    # Decimals stay as typed, so that the id 2.10 is not the id 2.1.
    return json.loads(text, parse_float=_Decimal)


class _Decimal(float):
    def __init__(self, typed: str) -> None:
        self.typed = typed

    def __str__(self) -> str:
        return self.typed


def _documents(
    name: str, values: Iterable[tuple[int, Any]], options: Options, unit: str
) -> Iterator[Item]:
    values = iter(values)
    sample = list(islice(values, _SAMPLE))
    if not sample:
        raise SemisumError("it is empty")
    table = _table(name, [_record(v) for _, v in sample if isinstance(v, dict)], options)
    if table:
        yield table
    if options.columns_only:
        return
    for number, value in chain(sample, values):
        source = f"{name}, {unit} {number}" if number else name
        try:
            record = _record(value)
            given = record
            if table:
                others = {key: v for key, v in record.items() if key not in _KEYS.values()}
                named = {role: key for role, key in table.columns.items() if isinstance(key, str)}
                record = others | {_KEYS[role]: record.get(key) for role, key in named.items()}
            own = record.get(OWN)
            # Other tools put a number of their own in "id".
            has_own_id = isinstance(own, dict) and "id" in own
            id = string(record[OWN] if has_own_id else record, "id")
            if id:
                source = f"{source} ({id})"
            default_id = f"{name}:{number}" if number else name
            if table and len(names_in(table.columns.get("text", ""))) > 1:
                cells = {key: _cell(given.get(key)) for key in table.header}
                yield from_row(id or default_id, cells, table.columns)
            else:
                yield _item(name, id, default_id, record)
        except SemisumError as error:
            yield Skipped(source, str(error))


def _record(value: Any) -> dict[str, Any]:
    if value is _BROKEN:
        raise SemisumError("it is not valid JSON; each line must hold one whole object")
    if not isinstance(value, dict):
        raise SemisumError("it is not a JSON object")
    return flatten_task({key.strip().lower(): entry for key, entry in value.items()})


def _is_corpus(record: dict[str, Any]) -> bool:
    return "text" in record or "sentences" in record


def _table(name: str, records: list[dict[str, Any]], options: Options) -> Table | None:
    """Objects that are not in the corpus format are a table, whose columns are their keys."""
    keys = list(dict.fromkeys(key for record in records for key in record))
    chosen = options.chosen(name)
    if any(map(_is_corpus, records)):
        usual = {role: key for role, key in _KEYS.items() if key in keys}
        lowered = {role: [key.lower() for key in names_in(chosen[role])] for role in chosen}
        wanted = {role: own for role, own in lowered.items() if set(own) <= set(keys)}
        found = {role: key for role, key in usual.items() if role not in wanted} | as_columns(
            wanted
        )
        return Table(name, keys, found) if found != usual else None
    if not records:
        return None
    cells = {key: [_cell(record.get(key)) for record in records] for key in keys[:_SAMPLE]}
    return Table(name, keys, columns.find(cells, chosen))


def _cell(value: Any) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def _item(file: str, id: str, default_id: str, record: dict[str, Any]) -> Item:
    for key in columns.NAMES["summary"].split():
        if isinstance(record.get(key), str) and record[key] != record.get("text"):
            record.setdefault("summaries", record[key] or None)
    labels = read_annotations(record)
    if labels is None:
        return from_record(id or default_id, record)
    document = from_record(id or default_id, record | {"labels": None})
    return Marked(
        file,
        document.id,
        document,
        *labels,
        named=bool(id),
        offered=offered_marks(record),
        questions=listed_questions(record),
    )
