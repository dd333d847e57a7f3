"""A page's visible text as runs: stretches of a line in one type, with no wide gap."""

import re
import unicodedata
from typing import Any

import numpy as np

from semisum.core.arrays import Array, run_starts
from semisum.formats.documents.pdf import native, right_to_left, visibility
from semisum.formats.documents.pdf.lines import GAP, Run
from semisum.formats.documents.pdf.native import Characters

_LINE_END_HYPHEN = 2  # PDFium's code for it
_NO_BREAK_SPACE = 0xA0
_SMALLEST_SIZE = 2  # points; bitmap fonts state a smaller one, which means nothing
_USUAL_SIZE = 10
_SLANT = 0.1  # radians; text that differs more from the page's direction is turned
_ODD = re.compile("[\x00-\x08\x0e-\x1f\xad\ud800-\udfff\ufb00-\ufdff\ufe70-\uffff]+")


def read(page: Any) -> tuple[list[Run], float, float]:
    """The runs as they were drawn, and the heights of the page's foot and top.

    Places are given as if the page were held so that most of its text reads from left to right.
    """
    characters = Characters(page)
    codes = characters.codes()
    firsts, lasts, objects = _words(characters, codes)
    if not len(firsts):
        return [], 0, 0
    text = codes.tobytes().decode("utf-32-le", "surrogatepass")
    is_first = run_starts(objects)
    owner = is_first.cumsum() - 1
    objects = objects[is_first]
    matrices = characters.matrices(firsts[is_first])
    sizes = np.abs(characters.font_sizes(firsts[is_first])) * np.hypot(*matrices[:, 2:4].T)
    sizes = np.where(sizes < _SMALLEST_SIZE, _USUAL_SIZE, sizes).round(1)
    corners = np.hstack([characters.boxes(firsts), characters.boxes(lasts)]).reshape(-1, 4, 2)
    shown = np.flatnonzero(~visibility.hidden(page, corners, objects, owner))
    if not len(shown):
        return [], 0, 0

    directions = np.angle(matrices[:, 0] + 1j * matrices[:, 1])
    upright = _upright(directions[owner])
    is_turned = np.abs(np.angle(np.exp(1j * directions) * upright)) > _SLANT
    baselines = (_points(matrices[:, 4:]) * upright).imag
    across = (_points(corners[shown]) * upright).real
    owner = owner[shown]
    lefts = across.min(axis=1)
    rights = across.max(axis=1)
    gaps = np.maximum(lefts - np.roll(rights, 1), np.roll(lefts, 1) - rights)
    follows_hidden = np.diff(shown, prepend=-1) > 1
    opens = np.flatnonzero(run_starts(owner) | (gaps > GAP * sizes[owner]) | follows_hidden)
    starts = firsts[shown[opens]]
    ends = np.maximum.reduceat(lasts[shown], opens) + 1
    own = owner[opens]
    fonts = native.font_names(objects)
    runs = list(
        map(
            Run,
            [_cleaned(text[a:b]) for a, b in zip(starts.tolist(), ends.tolist(), strict=True)],
            np.minimum.reduceat(lefts, opens).tolist(),
            np.maximum.reduceat(rights, opens).tolist(),
            baselines[own].tolist(),
            sizes[own].tolist(),
            [fonts[number] for number in own.tolist()],
            _is_space(codes[starts - 1]).tolist(),
            is_turned[own].tolist(),
        )
    )
    if right_to_left.is_in(text):
        edges = (_points(characters.boxes(np.arange(len(codes))).reshape(-1, 2, 2)) * upright).real
        glyphs = [
            [right_to_left.Glyph(_cleaned(text[n]), *sorted(edges[n])) for n in range(start, end)]
            for start, end in zip(starts, ends, strict=True)
        ]
        runs = right_to_left.mended(runs, glyphs)
    foot, top = sorted((_points(np.reshape(page.get_bbox(), (2, 2))) * upright).imag)
    return runs, foot, top


def _words(characters: Characters, codes: Array) -> tuple[Array, Array, Array]:
    """The first and last character of each, and its object. One that has several is cut up."""
    edges = np.diff(_is_space(codes), prepend=True, append=True).nonzero()[0]
    firsts = edges[::2]
    lasts = edges[1::2] - 1
    owners = np.zeros(len(codes), dtype=np.uint64)
    owners[lasts] = characters.objects(lasts)
    # A word that ends in the same object as the one before it lies wholly in that.
    is_new = run_starts(owners[lasts])
    firsts_of_new = firsts[is_new]
    is_mixed = characters.objects(firsts_of_new) != owners[lasts[is_new]]
    cuts = []
    for first, last in zip(firsts_of_new[is_mixed], lasts[is_new][is_mixed], strict=True):
        owners[first:last] = characters.objects(np.arange(first, last))
        cuts += (first + np.diff(owners[first : last + 1]).nonzero()[0]).tolist()
    extra = np.array(cuts, dtype=int)
    firsts = np.sort(np.concatenate([firsts, extra + 1]))
    lasts = np.sort(np.concatenate([lasts, extra]))
    is_drawn = owners[lasts] != 0
    return firsts[is_drawn], lasts[is_drawn], owners[lasts[is_drawn]]


def _is_space(codes: Array) -> Array:
    return np.asarray(((codes <= ord(" ")) & (codes != _LINE_END_HYPHEN)) | (codes == _NO_BREAK_SPACE))


def _points(pairs: Array) -> Array:
    """As complex numbers, which one product turns."""
    return np.asarray(pairs[..., 0] + 1j * pairs[..., 1])


def _upright(directions: Array) -> complex:
    """The quarter turn that makes most of these directions level."""
    quarters = np.round(directions / (np.pi / 2)).astype(int) % 4
    return complex((-1j) ** int(np.bincount(quarters).argmax()))


def _cleaned(text: str) -> str:
    return _ODD.sub(_spelled_out, text)


def _spelled_out(odd: re.Match[str]) -> str:
    """Ligatures as their letters, and hyphens as one sign."""
    text = odd[0].encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    text = re.sub("[\x02\ufffe\xad]", "-", text)
    text = re.sub("[\ufb00-\ufefc]+", lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    return re.sub("[\x00-\x1f\uffff]", "", text)
