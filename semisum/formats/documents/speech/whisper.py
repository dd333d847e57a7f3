"""The JSON of Whisper and its relatives: faster-whisper, WhisperX, whisper.cpp, Transformers."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents.speech.cues import Cue, from_cues
from semisum.text.cleaning import without_spaces

MILLISECONDS = 1000
_KEYS = {"start", "end", "text"}
# A bare list with any other key is a table.
_OTHER_KEYS = {
    *("id", "seek", "tokens", "words", "speaker", "confidence"),
    *("temperature", "avg_logprob", "compression_ratio", "no_speech_prob"),
}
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
        case {"offsets": {"from": int(start), "to": int(end)}}:
            return segment | {"start": start / MILLISECONDS, "end": end / MILLISECONDS}
    return None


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


def is_whisper_table(header: list[str]) -> bool:
    return header[:2] == ["start", "end"] and set(header) - {"speaker"} == _KEYS


def read_whisper_table(name: str, records: Iterable[dict[str, str]]) -> Document:
    """Its times are whole milliseconds. With decimals, they are seconds."""

    def time(cell: str) -> float | str:
        return int(cell) / MILLISECONDS if cell.isdecimal() else cell

    segments = [r | {"start": time(r["start"]), "end": time(r["end"])} for r in records]
    return read_whisper(name, {"segments": segments})
