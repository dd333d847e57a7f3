"""A page's visible text as runs: stretches of a line in one type, with no wide gap."""

import re
import unicodedata
from typing import Any

import numpy as np

from semisum.core.arrays import Array, run_starts
from semisum.formats.documents.pdf import native, right_to_left
from semisum.formats.documents.pdf.lines import GAP, Run
from semisum.formats.documents.pdf.native import Characters
from semisum.formats.documents.pdf.pieces import Pieces, Words
from semisum.formats.documents.pdf.visibility import Sight

_PROBED = 8  # one line in so many is measured word by word, to see if the page has wide gaps
_WIDE_GAP = 1.9  # times the size; typewriters leave narrower ones in any line
_SMALLEST_SIZE = 2  # points; bitmap fonts state a smaller one, which means nothing
_USUAL_SIZE = 10
_SLANT = 0.1  # radians; text that differs more from the page's direction is turned
_ODD = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u037e\ud800-\udfff\ufb00-\ufdff\ufe70-\uffff]+")


def read(page: Any, covers: Array) -> tuple[list[Run], float, float]:
    """The runs as they were drawn, and the heights of the page's foot and top."""
    characters = Characters(page)
    words = Words(characters)
    if not words.count:
        return [], 0, 0
    sight = Sight(page, covers)
    measured = _Measured(characters, words.pieces(1 if sight.has_covers else _PROBED))
    if not sight.has_covers and measured.has_wide_gap:
        measured = _Measured(characters, words.pieces(1))
    firsts, lasts, _ = measured.pieces
    unseen = sight.unseen(measured.corners, lasts - firsts + 1, measured.objects, measured.owner)
    words.black_out(firsts[unseen.blacked_out], lasts[unseen.blacked_out])
    runs, spans = measured.runs(np.flatnonzero(~unseen.hidden), words)
    if right_to_left.is_in(words.text):
        glyphs = [measured.glyphs(words.text, *span) for span in spans]
        runs = right_to_left.mended(runs, glyphs)
    foot, top = sorted(measured.upright(sight.bounds).imag)
    return runs, foot, top


class _Measured:
    """Places are given as if the page were held so that most of its text is level."""

    def __init__(self, characters: Characters, pieces: Pieces) -> None:
        self._characters = characters
        self.pieces = pieces
        firsts, lasts, objects = pieces
        self._opens_object = run_starts(objects)
        self.objects = objects[self._opens_object]
        self.owner = self._opens_object.cumsum() - 1  # each piece's place among the objects
        self.corners = characters.boxes(np.column_stack([firsts, lasts]).ravel()).reshape(-1, 4, 2)

        samples = firsts[self._opens_object]
        self._matrices = characters.matrices(samples)
        sizes = np.abs(characters.font_sizes(samples)) * np.hypot(*self._matrices[:, 2:4].T)
        self._sizes = np.where(sizes < _SMALLEST_SIZE, _USUAL_SIZE, sizes).round(1)
        directions = np.arctan2(self._matrices[:, 1], self._matrices[:, 0])
        quarters = np.rint(directions / (np.pi / 2)).astype(int) % 4
        lengths = np.bincount(quarters[self.owner], lasts - firsts + 1, minlength=1)
        self._turn = (-1j) ** int(lengths.argmax())

        across = self.upright(self.corners).real.T.copy()
        self._lefts = across.min(axis=0)
        self._rights = across.max(axis=0)
        gaps = np.maximum(self._lefts[1:] - self._rights[:-1], self._lefts[:-1] - self._rights[1:])
        gaps = np.where(self._opens_object[1:], 0, gaps / self._sizes[self.owner[1:]])
        self._follows_gap = np.append(False, gaps > GAP)  # within one object
        self.has_wide_gap = bool((gaps > _WIDE_GAP).any())

    def upright(self, points: Array) -> Array:
        """As complex numbers, which one product turns."""
        return np.asarray((points[..., 0] + 1j * points[..., 1]) * self._turn)

    def runs(self, shown: Array, words: Words) -> tuple[list[Run], list[tuple[int, int]]]:
        """Of these pieces, and each run's first and last character."""
        if not len(shown):
            return [], []
        is_opening = (self._opens_object | self._follows_gap)[shown]
        is_opening[0] = True
        is_opening[1:] |= shown[1:] > shown[:-1] + 1
        opens = np.flatnonzero(is_opening)
        firsts = self.pieces.firsts[shown[opens]]
        lasts = np.maximum.reduceat(self.pieces.lasts[shown], opens)
        spans = list(zip(firsts.tolist(), lasts.tolist(), strict=True))
        own = self.owner[shown[opens]]
        matrices = self._matrices[own]
        columns = (
            _cleaned([words.text[first : last + 1] for first, last in spans]),
            np.minimum.reduceat(self._lefts[shown], opens).tolist(),
            np.maximum.reduceat(self._rights[shown], opens).tolist(),
            self.upright(matrices[:, 4:]).imag.tolist(),
            self._sizes[own].tolist(),
            native.font_names(self.objects[own]),
            words.is_space[firsts - 1].tolist(),
            (np.abs(np.angle(self.upright(matrices[:, :2]))) > _SLANT).tolist(),
        )
        return list(map(Run._make, zip(*columns, strict=True))), spans

    def glyphs(self, text: str, first: int, last: int) -> list[right_to_left.Glyph]:
        boxes = self._characters.boxes(np.arange(first, last + 1)).reshape(-1, 2, 2)
        lefts, rights = np.sort(self.upright(boxes).real).T.tolist()
        return list(map(right_to_left.Glyph, _cleaned(list(text[first : last + 1])), lefts, rights))


def _cleaned(texts: list[str]) -> list[str]:
    return [
        text if text.isprintable() and text.isascii() else _ODD.sub(_spelled_out, text)
        for text in texts
    ]


def _spelled_out(odd: re.Match[str]) -> str:
    """Ligatures as their letters, and hyphens and semicolons each as one sign."""
    text = odd[0].encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    text = re.sub("[\x02\ufffe\xad]", "-", text)
    text = re.sub(
        "[\u037e\ufb00-\ufefc]+", lambda sign: unicodedata.normalize("NFKC", sign[0]), text
    )
    return re.sub("[\x00-\x1f\x7f-\x9f\uffff]", "", text)
