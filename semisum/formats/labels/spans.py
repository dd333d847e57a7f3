"""From marks on a file's text to the sentences of a project's document."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex

from semisum.core.arrays import Array, spans_touching
from semisum.core.documents import Document
from semisum.formats.labels.marks import Mark
from semisum.text.cleaning import without_spaces


class Unit(Enum):
    """What a file's offsets count."""

    CODE_POINTS = auto()
    UTF16 = auto()
    GRAPHEMES = auto()  # what a reader takes for one character, such as a flag


def utf16_offsets(text: str) -> Array:
    """Each offset as a browser counts it, where an emoji is two."""
    widths = (2 if character > "\uffff" else 1 for character in text)
    return np.cumsum([0, *widths])


def _visible_offsets(text: str) -> Array:
    """Each offset as a count of visible characters, which no change of line ends can shift."""
    widths = (0 if character.isspace() else 1 for character in text)
    return np.cumsum([0, *widths])


class Place(NamedTuple):
    labeled: list[int]  # the sentences that a mark labels
    touched: list[int]
    doubt: str = ""
    is_fragment: bool = False  # it covers under half of each sentence that it touches


class SpanAligner:
    """`text` is what the offsets point into: the document's own, but for white space."""

    def __init__(self, text: str, document: Document) -> None:
        self._text = text
        self._utf16 = utf16_offsets(text)
        self._visible = _visible_offsets(text)
        self._starts, self._ends = _visible_offsets(document.text)[document.spans].T.copy()
        self._edges = {*self._starts.tolist(), *self._ends.tolist()}
        spans = document.spans.tolist() if text == document.text else []
        self._exact = {(start, end): index for index, (start, end) in enumerate(spans)}

    def place(self, mark: Mark, units: Sequence[Unit]) -> Place:
        """The likeliest unit comes first."""
        spans = [span for unit in units for span in self._read_as(unit, mark)]
        if not spans:
            return Place([], [], "is out of range, and is left out")
        if mark.quote is not None:
            # Label Studio quotes a line end as a backslash and an n.
            quotes = (without_spaces(mark.quote), without_spaces(mark.quote.replace("\\n", "")))
            spans = [(a, b) for a, b in spans if without_spaces(self._text[a:b]) in quotes]
            if not spans:
                return Place([], [], "does not hold the words that it quotes, and is left out")
        # Files do not say which unit they count in, but the right one fits whole sentences.
        start, end = max(spans, key=self._fits_sentences)
        if (start, end) in self._exact:
            index = self._exact[start, end]
            return Place([index], [index])
        return self._overlap(int(self._visible[start]), int(self._visible[end]), mark.label)

    def by_fit(self, units: Sequence[Unit], marks: list[Mark]) -> list[Unit]:
        """The units in which most of the marks are whole sentences come first."""

        def fitting(unit: Unit) -> int:
            spans = (span for mark in marks for span in self._read_as(unit, mark))
            return sum(map(self._fits_sentences, spans))

        return sorted(units, key=fitting, reverse=True)

    def in_utf16(self, marks: Sequence[Mark]) -> list[tuple[int, int]]:
        """The offsets that a browser has for marks in code points."""
        spans = (span for mark in marks for span in self._read_as(Unit.CODE_POINTS, mark))
        return [(int(self._utf16[start]), int(self._utf16[end])) for start, end in spans]

    def _fits_sentences(self, span: tuple[int, int]) -> bool:
        return all(int(self._visible[offset]) in self._edges for offset in span)

    def _read_as(self, unit: Unit, mark: Mark) -> Iterator[tuple[int, int]]:
        """The mark's span in code points, unless it is out of range in this unit."""
        if not 0 <= mark.start <= mark.end:
            return
        if unit is Unit.CODE_POINTS and mark.end <= len(self._text):
            yield mark.start, mark.end
        elif unit is Unit.UTF16 and mark.end <= int(self._utf16[-1]):
            start, end = self._utf16.searchsorted([mark.start, mark.end]).tolist()
            yield start, end
        elif unit is Unit.GRAPHEMES and mark.end < len(self._graphemes):
            yield self._graphemes[mark.start], self._graphemes[mark.end]

    @cached_property
    def _graphemes(self) -> Sequence[int]:
        """Where each one starts, and where the last one ends."""
        if self._text.isascii() and "\r" not in self._text:  # most texts, and it saves time
            return range(len(self._text) + 1)
        return [0, *(found.end() for found in regex.finditer(r"\X", self._text))]

    def _overlap(self, start: int, end: int, label: bool | None) -> Place:
        near = np.array(spans_touching(self._starts, self._ends, start, end), dtype=int)
        shared = np.minimum(self._ends[near], end) - np.maximum(self._starts[near], start)
        touched = near[shared > 0]
        shared = shared[shared > 0]
        lengths = self._ends[touched] - self._starts[touched]
        covered = touched[shared >= lengths / 2].tolist()
        all_touched = touched.tolist()
        if not all_touched:
            return Place([], [], "is in no sentence, and is left out")
        if covered == all_touched:
            return Place(covered, covered)
        if len(all_touched) == 1 and label:
            doubt = 'is under half of its sentence, which is "in"'
            return Place(all_touched, all_touched, doubt, is_fragment=True)
        doubt = "covers under half of a sentence, and does not label it"
        return Place(covered, all_touched, doubt, is_fragment=not covered)
