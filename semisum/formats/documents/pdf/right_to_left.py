"""Arabic and Hebrew, whose order PDFium often gets wrong. Only the glyphs' places are trusted."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from semisum.formats.documents.pdf.lines import GAP, SAME_LINE, Run

_SPACE = 0.22  # times the size; letters that do not join stand nearly so far apart
_LETTER = r"[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT = regex.compile(_LETTER)
_LEFT_TO_RIGHT = regex.compile(rf"(?V1)[\p{{L}}--{_LETTER}]")
# Of one sign for each glyph: R and L for letters, 0 for a digit, and the others as they are.
_LEFT_TO_RIGHT_STRETCH = regex.compile(r"[L0][^R]*L0*|L0*|0+(?:[.,:/]0+)*%?")
_RIGHT_TO_LEFT_STRETCH = regex.compile(r"R(?:[^L]*R)?")


class Glyph(NamedTuple):
    text: str
    left: float
    right: float


def is_in(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None


def mended(runs: list[Run], glyphs: list[list[Glyph]]) -> list[Run]:
    """A page that is mostly in such a script is mirrored, so that its columns are in order."""
    is_mirrored = _is_mostly("".join(run.text for run in runs))
    result = []
    for line in _lines(runs):
        if any(is_in(runs[number].text) for number in line):
            style = max((runs[number] for number in line), key=lambda run: len(run.text))
            result += _rebuilt([g for number in line for g in glyphs[number]], style, is_mirrored)
        else:
            result += [runs[number] for number in line]
    if not is_mirrored:
        return result
    return [run._replace(left=-run.right, right=-run.left) for run in result]


def _is_mostly(text: str) -> bool:
    return len(_RIGHT_TO_LEFT.findall(text)) > len(_LEFT_TO_RIGHT.findall(text))


def _lines(runs: list[Run]) -> Iterator[range]:
    starts = [
        number
        for number, (before, run) in enumerate(pairwise(runs), 1)
        if abs(run.baseline - before.baseline) > SAME_LINE * max(run.size, before.size)
    ]
    return (range(start, end) for start, end in pairwise([0, *starts, len(runs)]))


def _rebuilt(glyphs: list[Glyph], style: Run, is_mirrored: bool) -> list[Run]:
    """A run for each stretch of a line between wide gaps."""
    pieces: list[list[Glyph]] = []
    for glyph in _from_the_left(glyphs):
        gap = glyph.left - pieces[-1][-1].right if pieces else 0
        if not pieces or gap > GAP * style.size:
            pieces.append([])
        elif gap > _SPACE * style.size:
            pieces[-1].append(glyph._replace(text=" "))
        pieces[-1].append(glyph)
    runs = [
        style._replace(text=_as_read(piece), left=piece[0].left, right=piece[-1].right)
        for piece in pieces
    ]
    return runs[::-1] if is_mirrored else runs


def _from_the_left(glyphs: list[Glyph]) -> list[Glyph]:
    """The letters of a ligature share a box, and a vowel sign goes with the letter under it."""
    letters = []
    marks = []
    for (left, right), alike in groupby(glyphs, lambda glyph: (glyph.left, glyph.right)):
        glyph = Glyph("".join(each.text for each in alike), left, right)
        if glyph.text and all(map(unicodedata.combining, glyph.text)):
            marks.append(glyph)
        elif glyph.text.strip() or right > left:  # spaces with no width are in the wrong place
            letters.append(glyph)
    letters.sort(key=_middle)
    for mark in marks if letters else []:
        distances = [abs(_middle(letter) - _middle(mark)) for letter in letters]
        nearest = distances.index(min(distances))
        letters[nearest] = letters[nearest]._replace(text=letters[nearest].text + mark.text)
    return letters


def _middle(glyph: Glyph) -> float:
    return (glyph.left + glyph.right) / 2


def _as_read(glyphs: list[Glyph]) -> str:
    """Numbers and Latin words run from left to right within Arabic."""
    texts = [glyph.text for glyph in glyphs]
    signs = "".join(map(_sign, texts))
    stretches = [(0, len(texts))]
    if not _is_mostly("".join(texts)):
        stretches = [match.span() for match in _RIGHT_TO_LEFT_STRETCH.finditer(signs)]
    for start, end in stretches:
        for inner in _LEFT_TO_RIGHT_STRETCH.finditer(signs, start, end):
            texts[slice(*inner.span())] = reversed(texts[slice(*inner.span())])
        texts[start:end] = reversed(texts[start:end])
    return "".join(texts)


def _sign(text: str) -> str:
    if _RIGHT_TO_LEFT.search(text):
        return "R"
    if text.isdigit():
        return "0"
    return "L" if _LEFT_TO_RIGHT.search(text) else text[:1] or " "
