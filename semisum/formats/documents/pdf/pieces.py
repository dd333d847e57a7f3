"""A page's text in the pieces that are measured. Each call to PDFium counts, so they are large."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array, run_starts
from semisum.formats.documents.pdf.native import Characters

_LINE_END_HYPHENS = (2, 0xFFFE)  # PDFium's codes, after which it marks no new line
_NO_BREAK_SPACE = 0xA0


class Pieces(NamedTuple):
    """A whole line, a word or a part of one. Each lies in one text object."""

    firsts: Array  # characters
    lasts: Array
    objects: Array


class Words:
    def __init__(self, characters: Characters) -> None:
        self._characters = characters
        codes = characters.codes()
        self.text = codes.tobytes().decode("utf-32-le", "surrogatepass")
        is_hyphen = (codes == _LINE_END_HYPHENS[0]) | (codes == _LINE_END_HYPHENS[1])
        self.is_space = ((codes <= ord(" ")) | (codes == _NO_BREAK_SPACE)) & ~is_hyphen
        is_gap = np.concatenate([[True], self.is_space, [True]])
        self._firsts = np.flatnonzero(is_gap[:-2] & ~self.is_space)
        self._lasts = np.flatnonzero(is_gap[2:] & ~self.is_space)
        self.count = len(self._firsts)
        line_ends = np.flatnonzero((codes == ord("\n")) | is_hyphen)
        hyphens = np.flatnonzero(is_hyphen & ~is_gap[2:])
        self._cut_after(hyphens)
        self._opens_line = run_starts(line_ends.searchsorted(self._firsts))

    def _cut_after(self, places: Array) -> None:
        if len(places):
            self._firsts = np.sort(np.concatenate([self._firsts, places + 1]))
            self._lasts = np.sort(np.concatenate([self._lasts, places]))

    def black_out(self, firsts: Array, lasts: Array) -> None:
        """So that the text shows what the page shows."""
        for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True):
            self.text = self.text[:first] + "█" * (last - first + 1) + self.text[last + 1 :]

    def pieces(self, every: int) -> Pieces:
        """Words of one line and object stay together, except in one line of so many."""
        firsts, lasts, objects = self._parts
        line = self._firsts[self._opens_line].searchsorted(firsts, "right") - 1
        opens = np.flatnonzero(
            run_starts(objects) | run_starts(line) | (line % every == every // 2)
        )
        closes = np.append(opens[1:], len(firsts)) - 1
        is_drawn = objects[opens] != 0
        return Pieces(firsts[opens][is_drawn], lasts[closes][is_drawn], objects[opens][is_drawn])

    @cached_property
    def _parts(self) -> Pieces:
        """Each word with its object. One that lies in several is cut up."""
        objects_of = self._characters.objects
        firsts = self._firsts
        lasts = self._lasts
        openers = np.flatnonzero(self._opens_line)
        closers = np.append(openers[1:], len(firsts)) - 1
        line = self._opens_line.cumsum() - 1
        of_lines = objects_of(firsts[openers])
        objects = of_lines[line]
        is_unknown = (of_lines != objects_of(lasts[closers]))[line]
        objects[is_unknown] = objects_of(lasts[is_unknown])
        # A word that ends in the same object as the one before it lies wholly in that.
        new = np.flatnonzero(is_unknown & run_starts(objects) & (firsts < lasts))
        mixed = new[objects_of(firsts[new]) != objects[new]]
        if not len(mixed):
            return Pieces(firsts, lasts, objects)
        inside = np.concatenate([np.arange(firsts[n], lasts[n] + 1) for n in mixed])
        owners = objects_of(inside)
        ends_part = (owners[:-1] != owners[1:]) & ~np.isin(inside[:-1], lasts[mixed])
        cuts = inside[:-1][ends_part]
        order = np.argsort(np.concatenate([lasts, cuts]))
        return Pieces(
            np.sort(np.concatenate([firsts, cuts + 1])),
            np.concatenate([lasts, cuts])[order],
            np.concatenate([objects, owners[:-1][ends_part]])[order],
        )
