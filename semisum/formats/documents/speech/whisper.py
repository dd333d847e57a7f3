"""The JSON of Whisper and its relatives: faster-whisper, WhisperX, whisper.cpp, Transformers."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents.speech.cues import Cue, from_cues
from semisum.formats.documents.speech.notation import TIME, seconds
from semisum.text.cleaning import without_spaces

MILLISECONDS = 1000
_TIMES = ("start", "end")
_KEYS = {*_TIMES, "text"}
_COLUMNS = {*_KEYS, "speaker"}
_NUMBER_OR_TIME = re.compile(rf"\d+(?:\.\d*)?|{TIME}")
# A bare list with any other key is a table.
_OTHER_KEYS = {
    *("id", "seek", "tokens", "words", "speaker", "confidence"),
    *("temperature", "avg_logprob", "compression_ratio", "no_speech_prob"),
}
_LATEST_OPENING = 1000  # a table whose first time is later may be of years
_LONGEST_GAP = 9  # characters between two words
_LARGEST = 1e9  # no time or probability comes near it


def is_whisper(data: object) -> bool:
    return any(isinstance(s, dict) and s.keys() >= _KEYS for s in _segments(data))


def _segments(data: Any) -> list[Any]:
    """In Whisper's own form."""
    match data:
        case {"segments": list(segments)}:
            return segments
        case {"transcription": list(segments)}:
            return [_from_cpp(segment) for segment in segments]
        case {"speakers": [{"timestamp": _}, *_] as chunks} | {"chunks": list(chunks)}:
            return [_from_chunk(chunk) for chunk in chunks]
        case [{"start": int() | float(), "end": int() | float(), "text": str()} as first, *_]:
            return data if first.keys() <= _KEYS | _OTHER_KEYS else []
    return []


def _from_cpp(segment: Any) -> Any:
    match segment:
        case {"offsets": {"from": start, "to": end}}:
            return segment | {"start": _in_seconds(start), "end": _in_seconds(end)}
    return None


def _in_seconds(milliseconds: Any) -> Any:
    """What is no number stays, to be reported with its segment."""
    with suppress(TypeError, ValueError, OverflowError):
        return float(milliseconds) / MILLISECONDS
    return milliseconds


def _from_chunk(chunk: Any) -> Any:
    match chunk:
        case {"timestamp": [start, end]}:
            return chunk | {"start": start, "end": end}
    return None


def read_whisper(name: str, data: Any) -> Document:
    if not is_whisper(data):
        raise SemisumError('it has no "segments" with "start", "end" and "text"')
    cues: list[Cue] = []
    for number, segment in enumerate(_segments(data), 1):
        try:
            cues += _cues(segment)
        except (AttributeError, TypeError, ValueError, OverflowError):
            raise SemisumError(f"its segment {number} is not as Whisper writes one") from None
    return from_cues(name, cues)


def _cues(segment: dict[str, Any]) -> Iterator[Cue]:
    """A cue for each word, if the words spell the segment's text. Otherwise, one for the text."""
    text = (segment.get("text") or "").strip()
    log = _number(segment, "avg_logprob")
    confidence = None if log is None else math.exp(min(log, 0))
    whole = _cue(text, segment, Cue("", confidence=confidence))
    words = segment.get("words") or []
    spellings = [word.get("word", word.get("text", "")).strip() for word in words]
    if without_spaces("".join(spellings)) != without_spaces(text):
        yield whole
        return
    # The text knows where the spaces are. A word with no time follows the one before it.
    place = 0
    defaults = whole._replace(end=None)
    for word, spelling in zip(words, spellings, strict=True):
        found = text.find(spelling, place, place + len(spelling) + _LONGEST_GAP)
        cue = _cue(spelling, word, defaults)
        yield cue._replace(attached=found == place > 0)
        place = max(found, place) + len(spelling)
        defaults = defaults._replace(start=None)


def _cue(text: str, record: dict[str, Any], defaults: Cue) -> Cue:
    """A segment's speaker holds for its words, whose own are too often wrong."""
    start = _number(record, "start")
    end = _number(record, "end")
    sure = _number(record, "probability", "confidence", "score")
    speaker = None if record.get("speaker") is None else str(record["speaker"])
    return Cue(
        text,
        defaults.start if start is None else start,
        end,
        defaults.speaker or speaker,
        defaults.confidence if sure is None else min(max(sure, 0), 1),
    )


def _number(record: dict[str, Any], *keys: str) -> float | None:
    """The first of these that is known. NaN, which WhisperX writes, is not."""
    values = (float(record[key]) for key in keys if record.get(key) is not None)
    return next((value for value in values if abs(value) < _LARGEST), None)


def is_whisper_table(columns: Mapping[str, Sequence[str]]) -> bool:
    """With further columns, only if each row starts where the one before it has ended."""
    filled = {name.lower(): cells for name, cells in columns.items() if any(cells)}
    if not filled.keys() >= _KEYS:
        return False
    if not unread_columns(columns):  # a calendar has these columns too, with dates
        return any(_NUMBER_OR_TIME.fullmatch(cell.strip()) for cell in filled["start"])
    with suppress(ValueError):
        times = [float(t) for row in zip(filled["start"], filled["end"], strict=True) for t in row]
        return times == sorted(times) and times[0] < _LATEST_OPENING and len(times) > 2
    return False


def unread_columns(columns: Mapping[str, Sequence[str]]) -> list[str]:
    return [name for name, cells in columns.items() if any(cells) and name.lower() not in _COLUMNS]


def read_whisper_table(name: str, records: Iterable[dict[str, str]]) -> Document:
    """Its times are milliseconds if all are whole: a spreadsheet saves 5.0 seconds as 5."""
    rows = [{key.lower(): cell.strip() for key, cell in record.items()} for record in records]
    are_whole = all(row[key].isdecimal() for row in rows for key in _TIMES if row[key])
    segments = []
    for row in rows:
        segment: dict[str, Any] = {key: row.get(key) or None for key in _COLUMNS}
        for key in _TIMES:
            if _NUMBER_OR_TIME.fullmatch(row[key]):
                segment[key] = _in_seconds(row[key]) if are_whole else seconds(row[key])
        segments.append(segment)
    return read_whisper(name, {"segments": segments})
