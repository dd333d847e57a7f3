"""Runs that touch make a line. Distances are in multiples of the type's size."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

import regex

from semisum.formats.documents.blocks import tidy
from semisum.text.raised import RAISED, raised

GAP = 0.9  # or more may lie between two columns
_SPACE = 0.15
SAME_LINE = 0.6  # between baselines, as of a superscript or a large initial
_CELL_GAP = 2.2
_WIDE = 9
_OVERLAP = 1.5  # of an accent, or of a superscript above a subscript
_SCRIPT_SIZE = 0.88
_RAISED = 0.18

_ACCENTED = re.compile("([¨´˜˚])([aeiouıAEIOU]|(?<=˜)n)")
_BOLD = regex.compile(r"(?i:bold|black|heavy|demi|medi(?!um)|bx)|Lin\w+TB")
_FIXED_WIDTH = regex.compile(
    r"(?i)mono(?!type)|courier|consol|nimbusmon|typewriter|(?:cm|sf|tx|t1x)\w?\w?tt"
)


class Run(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float  # upwards
    size: float
    font: str
    is_spaced: bool  # from the run that was drawn before it
    is_turned: bool


class Line(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    fixed_width: bool
    cells: tuple[str, ...] = ()  # its text, if wide gaps cut it up
    has_label: bool = False  # it opens with a phrase in another font, and a stop

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def is_wide(self) -> bool:
        """As the lines of running text are, and cells and labels are not."""
        return self.right - self.left > _WIDE * self.size

    def is_beside(self, other: "Line") -> bool:
        return abs(self.baseline - other.baseline) < SAME_LINE * min(self.size, other.size)


class Page(NamedTuple):
    number: int
    lines: list[Line]  # as they were drawn; each has no wide gap yet
    turned: list[Line]  # stamps, watermarks, and the labels of axes
    foot: float
    top: float

    def height_of(self, line: Line) -> float:
        """From 0 at the foot to 1 at the top."""
        return (line.baseline - self.foot) / (self.top - self.foot or 1)


def page_of(number: int, runs: list[Run], foot: float, top: float) -> Page:
    groups: list[list[Run]] = []
    for run in runs:
        if groups and _touch(groups[-1][-1], run):
            groups[-1].append(run)
        else:
            groups.append([run])
    page = Page(number, [], [], foot, top)
    for group in groups:
        if (line := _line(group)).text:
            (page.turned if group[0].is_turned else page.lines).append(line)
    return page


def joined(parts: Sequence[Line]) -> Line:
    """Lines that stand side by side, from the left, as one."""
    if len(parts) == 1:
        return parts[0]
    main = max(parts, key=lambda part: len(part.text))
    # Typewriters justify a line with whole spaces.
    widest_space = _CELL_GAP * main.size * (2 if main.fixed_width else 1)
    cells = [parts[0].text]
    for before, part in pairwise(parts):
        if part.left - before.right > widest_space:
            cells.append(part.text)
        elif part.text[0] in RAISED or (part.text.isdecimal() and _is_raised(part, main)):
            cells[-1] += raised(part.text, "") if part.text.isdecimal() else part.text
        else:
            cells[-1] += f" {part.text}"
    return main._replace(
        text=" ".join(cells),
        left=parts[0].left,
        right=max(part.right for part in parts),
        bold=main.bold and parts[-1].bold,
        has_label=parts[0].has_label or (parts[0].bold != main.bold and parts[0].text[-1] == "."),
        cells=tuple(cells) if len(cells) > 1 else (),
    )


def _touch(before: Run, run: Run) -> bool:
    if before.is_turned or run.is_turned:
        return before.is_turned == run.is_turned and before.size == run.size
    size = max(before.size, run.size)
    is_level = abs(run.baseline - before.baseline) < SAME_LINE * size
    return is_level and -_OVERLAP * size < run.left - before.right < GAP * size


def _line(runs: list[Run]) -> Line:
    if len(runs) == 1:  # as most are
        text, left, right, baseline, size, font, _, _ = runs[0]
        return Line(_tidy(text), left, right, baseline, size, *_style(font))
    main = _main(runs)
    worded = [run for run in runs if any(map(str.isalpha, run.text))] or runs
    bold, fixed_width = map(all, zip(*(_style(run.font) for run in worded), strict=True))
    right = max(run.right for run in runs)
    opening = list(takewhile(lambda run: run.font == runs[0].font, runs))
    has_label = len(opening) < len(runs) and opening[-1].text.endswith(".")
    place = runs[0].left, right, main.baseline, main.size
    return Line(_text(runs, main), *place, bold, fixed_width, has_label=has_label)


def _main(runs: list[Run]) -> Run:
    """A run in the line's own size: the largest, unless that is only an initial or a sign."""
    weights = dict.fromkeys((run.size for run in runs), 0)
    for run in runs:
        weights[run.size] += len(run.text)
    largest = max(weights)
    is_initial = weights[largest] == 1 and runs[0].size == largest and not runs[0].text.isdigit()
    is_minor = is_initial or 4 * weights[largest] < max(weights.values())
    size = max(weights, key=weights.__getitem__) if is_minor else largest
    return max((run for run in runs if run.size == size), key=lambda run: len(run.text))


def _text(runs: list[Run], main: Run) -> str:
    text = ""
    before = runs[0]
    for is_raised, group in groupby(runs, lambda run: not run.is_turned and _is_raised(run, main)):
        stretch = ""
        for run in group:
            stretch += f" {run.text}" if _is_spaced(before, run) else run.text
            before = run
        is_mark = is_raised and stretch.lstrip()[:1].isdigit()
        text += raised(stretch.lstrip() if is_mark else stretch, text) if is_raised else stretch
    return _tidy(text)


def _tidy(text: str) -> str:
    return tidy(text if text.isascii() else _ACCENTED.sub(_composed, text))


def _composed(pair: re.Match[str]) -> str:
    """TeX draws an accent, and then the letter under it."""
    accent = unicodedata.normalize("NFKD", pair[1]).lstrip()
    return unicodedata.normalize("NFC", pair[2].replace("ı", "i") + accent)


def _is_spaced(before: Run, run: Run) -> bool:
    """Where the baseline moves, PDFium may see a new line."""
    if run.baseline == before.baseline or run.is_turned:
        return run.is_spaced
    return run.left - before.right > _SPACE * max(run.size, before.size)


def _is_raised(part: Run | Line, main: Run | Line) -> bool:
    is_small = part.size < _SCRIPT_SIZE * main.size
    return is_small and part.baseline - main.baseline > _RAISED * main.size


@cache
def _style(font: str) -> tuple[bool, bool]:
    """Whether it is bold, and of fixed width."""
    return bool(_BOLD.search(font)), bool(_FIXED_WIDTH.search(font))
