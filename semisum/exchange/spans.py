"""From marks on a file's text to the sentences of a project's document."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from semisum.arrays import Array
from semisum.documents import Document
from semisum.readers.items import Mark
from semisum.readers.plain import squeezed


def utf16_offsets(text: str) -> Array:
    """Each offset as a browser counts it, where an emoji is two."""
    return np.cumsum([0, *(1 + (character > "\uffff") for character in text)])


def _ink(text: str) -> Array:
    """Each offset as a count of visible characters, which no change of line ends can shift."""
    return np.cumsum([0, *(not character.isspace() for character in text)])


class Place(NamedTuple):
    labeled: list[int]  # the sentences that a mark labels
    touched: list[int]
    doubt: str = ""
    is_fragment: bool = False  # it covers under half of each sentence that it touches


class Placer:
    """`text` is what the offsets point into: the document's own, but for white space."""

    def __init__(self, text: str, document: Document) -> None:
        self._text, self._units, self._ink = text, utf16_offsets(text), _ink(text)
        self._starts, self._ends = _ink(document.text)[document.spans].T.copy()
        self._edges = {*self._starts.tolist(), *self._ends.tolist()}
        spans = document.spans.tolist() if text == document.text else []
        self._exact = {(start, end): index for index, (start, end) in enumerate(spans)}

    def place(self, mark: Mark, utf16: bool) -> Place:
        spans = list(self._in_both_units(mark))[:: -1 if utf16 else 1]
        if not spans:
            return Place([], [], "is out of range, and is left out")
        if mark.quote is not None:
            # Label Studio quotes a line end as a backslash and an n.
            quotes = (squeezed(mark.quote), squeezed(mark.quote.replace("\\n", "")))
            spans = [(a, b) for a, b in spans if squeezed(self._text[a:b]) in quotes]
            if not spans:
                return Place([], [], "does not hold the words that it quotes, and is left out")
        # Files do not say which unit they count in, but the right one fits whole sentences.
        span = max(spans, key=lambda span: {*self._ink[list(span)].tolist()} <= self._edges)
        if span in self._exact:
            return Place([self._exact[span]], [self._exact[span]])
        return self._overlap(int(self._ink[span[0]]), int(self._ink[span[1]]), mark.label)

    def _in_both_units(self, mark: Mark) -> Iterator[tuple[int, int]]:
        if 0 <= mark.start <= mark.end <= len(self._text):
            yield mark.start, mark.end
        if 0 <= mark.start <= mark.end <= int(self._units[-1]):
            start, end = self._units.searchsorted([mark.start, mark.end]).tolist()
            yield start, end

    def _overlap(self, start: int, end: int, label: bool | None) -> Place:
        near = np.arange(self._ends.searchsorted(start, "right"), self._starts.searchsorted(end))
        shared = np.minimum(self._ends[near], end) - np.maximum(self._starts[near], start)
        touched, shared = near[shared > 0], shared[shared > 0]
        covered = touched[2 * shared >= self._ends[touched] - self._starts[touched]].tolist()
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
