"""The corpus format: a document from a JSON object. See docs/inputs.md."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from semisum.core.arrays import Array
from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.kinds import KIND_NAMES
from semisum.core.labels import LABELS
from semisum.formats.documents import limits, plain
from semisum.formats.labels.marks import OWN
from semisum.text.cleaning import well_formed, without_spaces

T = TypeVar("T")

_CHANGED = f'its text no longer fits the offsets in "{OWN}"'


def from_record(id: str, record: dict[str, Any]) -> Document:
    title = string(record, "title")
    if isinstance(record.get(OWN), dict) and "sentences" in record[OWN]:
        document = _from_export(id, string(record, "text"), title, record[OWN])
    elif (sentences := _strings(record, "sentences")) is not None:
        document = _from_sentences(id, sentences, title, record)
    elif "text" not in record:
        raise SemisumError('it has neither "text" nor "sentences"')
    elif record.get("labels"):
        raise SemisumError('"labels" needs "sentences", so that each label has its sentence')
    else:
        document = plain.from_text(id, string(record, "text"), title)
    if isinstance(record.get("summaries"), str):
        record["summaries"] = [record["summaries"]]
    group = string(record, "group") or None
    return replace(document, group=group, summaries=_strings(record, "summaries"))


def _from_sentences(id: str, sentences: list[str], title: str, record: dict[str, Any]) -> Document:
    size = len(sentences)
    limits.check_sentences(size)
    paragraphs = _column(record, "paragraphs", size, _name, "numbers or names")
    labels = _column(record, "labels", size, _label, "0 or 1")
    speakers = _column(record, "speakers", size, _name, "names")
    times = _column(record, "start", size, _seconds, "seconds")

    names = paragraphs or [None] * size
    opens = [i > 0 and name != names[i - 1] for i, name in enumerate(names)]
    pieces: list[str] = []
    for sentence, opens_paragraph in zip(sentences, opens, strict=True):
        gap = "\n\n" if opens_paragraph else " "
        pieces.append(gap + sentence if pieces else sentence)
    text = "".join(pieces)
    plain.check(text)
    ends = np.cumsum([len(piece) for piece in pieces])
    return Document(
        id,
        text,
        spans=np.column_stack([ends - [len(sentence) for sentence in sentences], ends]),
        paragraphs=np.cumsum(opens),
        title=title,
        reference=labels,
        speakers=speakers,
        times=times,
    )


def _from_export(id: str, text: str, title: str, details: dict[str, Any]) -> Document:
    """A document with the sentences that it had in the project that it came from."""
    plain.check(text)
    if "visible" in details and details["visible"] != len(without_spaces(text)):
        raise SemisumError(_CHANGED)
    table = _spans(details["sentences"], text, width=3)  # a start, an end and a paragraph
    limits.check_sentences(len(table))
    headings = None
    if details.get("headings"):
        headings = _spans(details["headings"], text, width=2).tolist()
    columns: dict[str, Any] = {
        key: _column(details, key, len(table), convert, "what semisum exported")
        for key, convert in _EXPORTED.items()
    }
    _, paragraphs = np.unique(np.maximum.accumulate(table[:, 2]), return_inverse=True)
    return Document(id, text, table[:, :2], paragraphs, title, headings=headings, **columns)


def _spans(rows: Any, text: str, width: int) -> Array:
    with suppress(TypeError, ValueError, OverflowError):
        table = np.array(rows, dtype=np.int32).reshape(len(rows), width)
        offsets = table[:, :2].ravel()
        steps = np.diff(offsets, prepend=0, append=len(text))
        if len(table) and (steps >= 0).all():
            return table
    raise SemisumError(_CHANGED)


def string(record: dict[str, Any], key: str) -> str:
    try:
        return _name(record.get(key)) or ""
    except TypeError:
        raise SemisumError(f'"{key}" must be a string') from None


def _strings(record: dict[str, Any], key: str) -> list[str] | None:
    values = record.get(key)
    if values is None:
        return None
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise SemisumError(f'"{key}" must be a list of strings')
    return [well_formed(value) for value in values]


def _column(
    record: dict[str, Any], key: str, size: int, convert: Callable[[Any], T], description: str
) -> list[T] | None:
    values = record.get(key)
    if values is None or values == []:
        return None
    if not isinstance(values, list) or len(values) != size:
        raise SemisumError(f'"{key}" must be a list with one entry for each of {size} sentences')
    try:
        return list(map(convert, values))
    except (TypeError, ValueError, OverflowError):
        raise SemisumError(f'"{key}" must hold {description}') from None


def _name(value: Any) -> str | None:
    if isinstance(value, list | dict | bool):
        raise TypeError(value)
    return None if value is None else well_formed(str(value))


def _label(value: Any) -> int:
    if float(value) not in LABELS:
        raise ValueError(value)
    return int(float(value))


def _kind(value: Any) -> Any:
    if value not in KIND_NAMES:
        raise ValueError(value)
    return value


def _seconds(value: Any) -> float | None:
    if value is not None and not math.isfinite(float(value)):
        raise ValueError(value)
    return None if value is None else float(value)


_EXPORTED: dict[str, Callable[[Any], Any]] = {
    "reference": _label,
    "aspects": lambda names: list(map(_name, names)),
    "kinds": _kind,
    "pages": lambda page: None if page is None else int(page),
    "speakers": _name,
    "times": _seconds,
    "end_times": _seconds,
    "confidences": _seconds,
    "acoustics": lambda values: None if values is None else list(map(float, values)),
}
