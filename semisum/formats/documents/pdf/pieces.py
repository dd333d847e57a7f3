"""A page's text in the pieces that are measured. Each call to PDFium counts, so they are large."""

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

    def pieces(self, every: int) -> Pieces:
        """A line that is one object stays whole, except one line in so many."""
        objects_of = self._characters.objects
        openers = np.flatnonzero(self._opens_line)
        closers = np.append(openers[1:], len(self._firsts)) - 1
        of_lines = objects_of(self._firsts[openers])
        is_mixed = of_lines != objects_of(self._lasts[closers])
        is_cut = is_mixed.copy()
        is_cut[every // 2 :: every] = True

        line = self._opens_line.cumsum() - 1
        kept = np.flatnonzero(self._opens_line | is_cut[line])
        firsts = self._firsts[kept]
        lasts = self._lasts[np.append(kept[1:], len(line)) - 1]
        objects = of_lines[line[kept]]
        unknown = is_mixed[line[kept]]
        objects[unknown] = objects_of(lasts[unknown])
        # A word that ends in the same object as the one before it lies wholly in that.
        new = np.flatnonzero(unknown & run_starts(objects))
        mixed = new[objects_of(firsts[new]) != objects[new]]
        if len(mixed):
            inside = np.concatenate([np.arange(firsts[n], lasts[n]) for n in mixed])
            cuts = inside[objects_of(inside) != objects_of(inside + 1)]
            order = np.argsort(np.concatenate([lasts, cuts]))
            firsts = np.sort(np.concatenate([firsts, cuts + 1]))
            lasts = np.concatenate([lasts, cuts])[order]
            objects = np.concatenate([objects, objects_of(cuts)])[order]
        is_drawn = objects != 0
        return Pieces(firsts[is_drawn], lasts[is_drawn], objects[is_drawn])
