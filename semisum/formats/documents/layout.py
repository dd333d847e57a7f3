"""Paragraphs and headings from lines on pages, which is all that a PDF file holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import regex

from semisum.formats.documents.blocks import BULLET, Block, BlockKind
from semisum.text.scripts import FULL_WIDTH_SIGNS, UNSPACED

_ENDS = re.compile(r"[.!?:。！？؟।][\"”’')\]»]*\d{0,2}$")
_BULLET = re.compile(r"[•◦▪■●‣∙\uf0b7\uf0a7] ?")
_ITEM = re.compile(r"(?:[-–*]|\(?(?:\d{1,2}|[a-z])[.)]) ")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:/|of) ?\d+)?\W*", re.I)
_LEADER = re.compile(r"(?:\. ?){5}")  # in a table of contents
_WORD = re.compile(r"\w+(?:-\w+)*")
_UNSPACED = regex.compile(rf"[{UNSPACED}{FULL_WIDTH_SIGNS}]{{2}}")

# Sizes of type, against the body's.
_HEADING_SIZE = 1.12
_FOOTNOTE_SIZE = 0.95
_SIZE_TOLERANCE = 0.08
# Distances, in multiples of the size.
_USUAL_SPACING = 1.2
_MIN_SPACING = 0.8
_MAX_SPACING = 2.6
_INDENT = 0.8
_COLUMN_JUMP = 2  # upwards
# Gaps between lines, against the body's spacing.
_PARAGRAPH_GAP = 1.2
_MARGIN_GAP = 1.3
# Widths of a line, against those around it.
_LINES_AROUND = 3
_SHORT_LINE = 0.7
_VERY_SHORT_LINE = 0.5

_NEARLY_ALL = 0.8  # of the ordinary lines
_EDGE_LINES = 4  # at a page's top or foot, among which its header or footer is
_HEIGHT_TOLERANCE = 3  # points
_HEADING_LENGTH = 200  # characters at most
_HEADING_WORDS = 3  # at most, in one that ends in a stop
_LONGEST_WORD = 40
_LONGEST_AFFIX = 3  # a longer part of a hyphenated word may be a word itself


class Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    baseline: float  # from the foot of the page
    size: float
    bold: bool
    fixed_width: bool


class _Body(NamedTuple):
    """How the ordinary text is set."""

    size: float
    spacing: float  # from line to line, in multiples of the size
    bold: bool
    fixed_width: bool


def blocks(pages: list[list[Line]]) -> Iterator[Block]:
    body = _body([line for page in pages for line in page])
    running = _running_lines(pages, body)
    lines = [line for page in pages for line in page if line not in running]
    words = _words(lines)
    paragraphs = _paragraphs(lines, body)
    first_page = [p for p in paragraphs if p[0].page == 1 and _is_large(p[0], body)]
    title = max(first_page, key=lambda paragraph: paragraph[0].size, default=None)
    for paragraph in paragraphs:
        kind = _kind(paragraph[0], body)
        text, turns = _join(paragraph, words, kind == "code")
        if text.isdecimal():  # a footnote's mark
            kind = "code"
        elif kind == "heading" and _is_prose(text):
            kind = "paragraph"
        elif kind == "heading" and paragraph is title:
            kind = "title"
        yield Block(kind, text, turns)


def _is_large(line: Line, body: _Body) -> bool:
    return line.size > _HEADING_SIZE * body.size


def _is_prose(text: str) -> bool:
    is_sentence = text.endswith(".") and len(text.split()) > _HEADING_WORDS
    return is_sentence or len(text) > _HEADING_LENGTH


def _body(lines: list[Line]) -> _Body:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    size = _commonest(sizes) or 1
    ordinary = [line for line in lines if line.size == size]
    spacings: Counter[float] = Counter()
    for line, following in pairwise(ordinary):
        spacing = (line.baseline - following.baseline) / size
        if _MIN_SPACING < spacing < _MAX_SPACING and not _ENDS.search(line.text):
            spacings[round(spacing, 1)] += 1
    nearly_all = _NEARLY_ALL * len(ordinary)
    return _Body(
        size,
        spacing=_commonest(spacings) if spacings else _USUAL_SPACING,
        bold=sum(line.bold for line in ordinary) > nearly_all,
        fixed_width=sum(line.fixed_width for line in ordinary) > nearly_all,
    )


def _commonest(counts: Counter[float]) -> float:
    return max(counts, key=counts.__getitem__)


def _running_lines(pages: list[list[Line]], body: _Body) -> set[Line]:
    """Headers, footers and page numbers: set apart at the edge, where other pages repeat them."""
    heights = defaultdict(list)
    for page in pages:
        for line in _edges(page, body):
            heights[round(line.baseline / _HEIGHT_TOLERANCE), line.size].append(line)
    running: set[Line] = set()
    for lines in heights.values():
        pages_with = defaultdict(set)
        for line in lines:
            pages_with[_repeating_part(line, body)].add(line.page)
        repeated = [line for line in lines if len(pages_with[_repeating_part(line, body)]) > 1]
        if len(repeated) > len(lines) / 2:  # then so is the header of a chapter of one page
            running.update(repeated, (line for line in lines if not _ENDS.search(line.text)))
        running.update(line for line in lines if _PAGE_NUMBER.fullmatch(line.text))
    return running


def _repeating_part(line: Line, body: _Body) -> str:
    """Numbers may differ from page to page, except in a sentence or a heading."""
    if _ENDS.search(line.text) or _is_large(line, body):
        return line.text
    return re.sub(r"\d+", "", line.text)


def _edges(page: list[Line], body: _Body) -> Iterator[Line]:
    downwards = sorted(page, key=lambda line: -line.baseline)
    upwards = list(reversed(downwards))
    gap = _MARGIN_GAP * body.spacing * body.size
    for lines in (downwards[:_EDGE_LINES], upwards[:_EDGE_LINES]):
        apart = [abs(a.baseline - b.baseline) > gap for a, b in pairwise(lines)]
        if any(apart):
            yield from lines[: apart.index(True) + 1]


def _kind(line: Line, body: _Body) -> BlockKind:
    if _LEADER.search(line.text):
        return "code"
    if _is_large(line, body) or (line.bold and not body.bold):
        return "heading"
    return "code" if line.fixed_width and not body.fixed_width else "paragraph"


def _paragraphs(lines: list[Line], body: _Body) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    current: list[Line] = []
    main: list[Line] = []  # the latest in ordinary type, which footnotes may have interrupted
    for line in lines:
        if not current or not _goes_on(current, line, body):
            follows_footnote = main and current[-1].size < _FOOTNOTE_SIZE * body.size
            resumes = follows_footnote and line.text[0].islower()
            if resumes and line.page != main[-1].page and _goes_on(main, line, body):
                current = main
            else:
                current = []
                paragraphs.append(current)
        current.append(line)
        if line.size == body.size:
            main = current
    return paragraphs


def _goes_on(paragraph: list[Line], line: Line, body: _Body) -> bool:
    last = paragraph[-1]
    kind = _kind(paragraph[0], body)
    ended = _ENDS.search(last.text)
    step = last.baseline - line.baseline
    is_new_column = line.page != last.page or step < -_COLUMN_JUMP * body.size
    is_near = is_new_column or step < _PARAGRAPH_GAP * body.spacing * max(last.size, line.size)
    width = max(other.right - other.left for other in (*paragraph[-_LINES_AROUND:], line))
    is_short = last.right - last.left < _SHORT_LINE * width
    if not is_near or _BULLET.match(line.text):
        return False
    if kind != _kind(line, body) or abs(line.size - last.size) > _SIZE_TOLERANCE * last.size:
        # A sentence may run into a line that is all bold or all code.
        runs_on = kind == "paragraph" and not (ended or is_short or is_new_column)
        return runs_on and not _is_large(line, body) and not _LEADER.search(line.text)
    if kind != "paragraph":
        return not is_new_column
    if _ITEM.match(line.text) and (ended or is_short or _ITEM.match(paragraph[0].text)):
        return False
    if is_new_column:
        return not ended and not (is_short and line.text[0].isupper())
    if ended:
        is_indented = line.left > last.left + _INDENT * body.size and len(paragraph) > 1
        return not (is_short or is_indented)
    return last.right - last.left > _VERY_SHORT_LINE * width or not line.text[0].isupper()


def _words(lines: list[Line]) -> Counter[str]:
    """The words that no line end cuts."""
    text = "\n".join(line.text for line in lines).lower()
    return Counter(_WORD.findall(re.sub(r"\b\w++-\n\w+", " ", text)))


def _join(lines: list[Line], words: Counter[str], code: bool) -> tuple[str, list[tuple[int, int]]]:
    texts = [line.text for line in lines]
    if bullet := _BULLET.match(texts[0]):
        texts[0] = f"{BULLET} {texts[0][bullet.end() :]}".rstrip()
    pieces = [a + "\n" if code else _line_end(a, b, words) for a, b in pairwise(texts)]
    pieces.append(texts[-1])
    starts: dict[int, int] = {}
    offset = 0
    for line, piece in zip(lines, pieces, strict=True):
        starts.setdefault(line.page, offset)
        offset += len(piece)
    return "".join(pieces), [(offset, page) for page, offset in starts.items()]


def _line_end(line: str, following: str, words: Counter[str]) -> str:
    """The line, ready for the next. The document's other words tell if a hyphen belongs."""
    head = re.search(r"(\w+)-$", line[-_LONGEST_WORD:])
    tail = re.match(r"\w+", following)
    if not head or not tail:
        return line if _UNSPACED.match(line[-1] + following[0]) else line + " "
    first = head[1].lower()
    second = tail[0].lower()
    closed = words[first + second]
    hyphenated = words[f"{first}-{second}"]
    if closed or hyphenated:
        keeps_hyphen = hyphenated > closed
    else:
        are_words = all(len(part) > _LONGEST_AFFIX and words[part] for part in (first, second))
        could_be_one_word = first.isalpha() and following[0].islower()
        keeps_hyphen = are_words or not could_be_one_word
    return line if keeps_hyphen else line.removesuffix("-")
