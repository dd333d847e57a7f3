"""Every transcript is a list of cues, and this joins them into sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.kinds import BODY, TextKind
from semisum.formats.documents import limits
from semisum.text.cleaning import well_formed
from semisum.text.run_ons import Span, cut_by_length, ends_in_stop, is_run_on
from semisum.text.sentences import has_words, split_at_stops
from semisum.text.timing import TIME_DECIMALS, fill_times

T = TypeVar("T")

# Seconds of silence that end unpunctuated speech, and a nameless speaker's paragraph.
PAUSE = 0.8
LONG_PAUSE = 2.0
CONFIDENCE_DECIMALS = 4


class Cue(NamedTuple):
    """A word, a caption or a whole turn."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    confidence: float | None = None
    new_turn: bool = False  # even if the speaker's name stays the same
    attached: bool = False  # no space comes before it
    kind: TextKind = BODY  # a meeting's date is no speech


def from_cues(id: str, cues: Iterable[Cue], title: str = "") -> Document:
    """The text is what was said, with a paragraph for each turn."""
    spoken = _Spoken([cue._replace(text=text) for cue in cues if (text := _tidy(cue.text))])
    if not has_words(spoken.text):
        raise SemisumError("it has no speech")
    limits.check_text(spoken.text)
    found = [
        (span, paragraph)
        for whole, paragraph in split_at_stops(spoken.text)
        for span in spoken.units(*whole)
    ]
    limits.check_sentences(len(found))
    spans = [span for span, _ in found]
    kinds = [spoken.cue_at(start).kind for start, _ in spans]
    speakers, starts, ends, confidences = zip(*(spoken.about(*span) for span in spans), strict=True)
    return Document(
        id,
        spoken.text,
        np.array(spans),
        np.array([paragraph for _, paragraph in found]),
        _tidy(title),
        kinds=None if set(kinds) == {BODY} else kinds,
        speakers=_column(_tidy(speaker or "") or None for speaker in speakers),
        times=_column(starts),
        end_times=_column(ends),
        confidences=_column(confidences),
    )


class _Spoken:
    """The cues as one text, and the way back from its characters to them."""

    def __init__(self, cues: list[Cue]) -> None:
        self.cues = _with_ends(cues)
        self.offsets: list[int] = []
        self.pauses: dict[int, float] = {}
        pieces = []
        size = 0
        for number, cue in enumerate(self.cues):
            before = self.cues[max(0, number - 1)]
            pause = 0 if cue.start is None or before.end is None else cue.start - before.end
            rests = pause >= LONG_PAUSE and not cue.speaker and ends_in_stop(before.text)
            opens = (
                cue.new_turn or (cue.speaker, cue.kind) != (before.speaker, before.kind) or rests
            )
            if number == 0:
                gap = ""
            elif opens:
                gap = "\n\n"
            else:
                gap = "" if cue.attached else " "
            self.offsets.append(size + len(gap))
            self.pauses[size + len(gap)] = max(round(pause, 1), 0)
            pieces.append(gap + cue.text)
            size += len(pieces[-1])
        self.text = "".join(pieces)

    def units(self, start: int, end: int) -> Iterator[Span]:
        """A proper sentence stays whole. Other speech is cut at pauses, and then by length."""
        if ends_in_stop(self.text[start:end]) and not is_run_on(self.text, start, end):
            yield start, end
            return
        inside = self.offsets[bisect_right(self.offsets, start) : bisect_left(self.offsets, end)]
        cuts = [offset for offset in inside if self.pauses[offset] >= PAUSE]
        for left, right in pairwise([start, *cuts, end]):
            right = left + len(self.text[left:right].rstrip())
            yield from cut_by_length(self.text, left, right, self.pauses)

    def about(
        self, start: int, end: int
    ) -> tuple[str | None, float | None, float | None, float | None]:
        """The speaker, start, end and mean confidence of these characters."""
        first = self._number_at(start)
        last = self._number_at(end - 1)
        rated = [cue for cue in self.cues[first : last + 1] if cue.confidence is not None]
        sure = sum(len(cue.text) * (cue.confidence or 0) for cue in rated)
        characters = sum(len(cue.text) for cue in rated)
        confidence = round(sure / characters, CONFIDENCE_DECIMALS) if rated else None
        begins = self._time(first, start)
        ends = self._time(last, end)
        ends = None if begins is None or ends is None else max(begins, ends)
        return self.cues[first].speaker, begins, ends, confidence

    def cue_at(self, place: int) -> Cue:
        return self.cues[self._number_at(place)]

    def _number_at(self, place: int) -> int:
        return bisect_right(self.offsets, place) - 1

    def _time(self, number: int, place: int) -> float | None:
        """A cue's characters are taken to pass at an even pace."""
        cue = self.cues[number]
        if cue.start is None or cue.end is None:
            return None
        share = (place - self.offsets[number]) / len(cue.text)
        return round(cue.start + share * (cue.end - cue.start), TIME_DECIMALS)


def _with_ends(cues: list[Cue]) -> list[Cue]:
    if all(cue.start is None for cue in cues):
        return cues

    times = fill_times([c.text for c in cues], [c.start for c in cues], [c.end for c in cues])
    return [cue._replace(start=a, end=b) for cue, (a, b) in zip(cues, times, strict=True)]


def _tidy(text: str) -> str:
    return " ".join(well_formed(text).split())


def _column(values: Iterable[T | None]) -> list[T | None] | None:
    column = list(values)
    return column if any(value is not None for value in column) else None
