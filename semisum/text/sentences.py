"""Cut text into sentences. Only white space falls between them."""

import re
from collections.abc import Iterator
from itertools import pairwise

import regex
import sentencex

from semisum.text import stops
from semisum.text.language import guess_language
from semisum.text.run_ons import Span, cut_by_length, is_run_on

_LINE_END = re.compile(r"\n\s*")
_BLANK_LINE_OR_LIST_ITEM = re.compile(r"\n[^\S\n]*+(?:\n\s*|(?=(?:[-*•]|\d\d?[.)])[ \t]))")
_FIRST_LINE = re.compile(r"\s*+(\S[^\n]{0,149})")
_LETTER = re.compile(r"[^\W_]")

# sentencex never cuts inside quotes, brackets or bulleted items, so one mark glues a page together,
# and matching them takes it quadratic time. It is shown spaces in their place.
_MARK = re.compile(r"""[\n\r"“”„«»‹›「」『』（）()\[\]•◦▪▫●○■□‣⁃‘’'](?<!\w[‘’'](?=\w))""")
# A stop with text after it. A paragraph that has none is one sentence in any language.
_INNER_STOP = regex.compile(r"[\p{STerm}…;](?=[^\p{L}\p{N}]*+[\p{L}\p{N}])")
# Where a long sentence of law is cut: "shall: (a) pay; and (b) insure".
_CLAUSE_END = re.compile(r"(?:;|:(?= \())\s+")

_WINDOW = 4000  # characters given to sentencex at once, which keeps its time linear
_WINDOW_OVERLAP = 100  # a stop at a window's edge cannot be judged
_LONG_SENTENCE = 600  # characters
_SHORTEST_CLAUSE = 25
_LONG_LINE = 200  # characters; nobody wraps text that wide
# Characters from which the language is told.
_TEXT_SAMPLE = 400
_PARAGRAPH_SAMPLE = 100


def find_title(text: str) -> Span | None:
    """A short first line that stands alone, does not end like a sentence, and has text below."""
    match = _FIRST_LINE.match(text)
    if not match or not _paragraph_break(text).match(text, match.end()):
        return None
    line = match[1].rstrip()
    ends_like_prose = line.rstrip("\"”’'»«)」").endswith(tuple(".?!…:;,。？！।؟"))
    if ends_like_prose or line[0] in "-*•" or not _LETTER.search(text, match.end()):
        return None
    return match.start(1), match.start(1) + len(line)


def split_sentences(text: str, start: int = 0) -> tuple[list[Span], list[int]]:
    """Return the sentences from `start` on, and the paragraph number of each."""
    spans: list[Span] = []
    paragraphs: list[int] = []
    for span, paragraph in split_at_stops(text, start):
        for clause in _clauses(text, *span):
            units = list(cut_by_length(text, *clause, {})) if is_run_on(text, *clause) else [clause]
            spans += units
            paragraphs += [paragraph] * len(units)
    return spans, paragraphs


def _clauses(text: str, start: int, end: int) -> Iterator[Span]:
    """A very long sentence is cut at its semicolons, and before a list within it."""
    if end - start > _LONG_SENTENCE:
        for mark in _CLAUSE_END.finditer(text, start, end - _SHORTEST_CLAUSE):
            is_whole_gap = not text[mark.end()].isspace()
            if is_whole_gap and mark.start() - start >= _SHORTEST_CLAUSE:
                yield start, mark.start() + 1
                start = mark.end()
    yield start, end


def split_at_stops(text: str, start: int = 0) -> Iterator[tuple[Span, int]]:
    """What punctuation and paragraphs set apart, however long, with its paragraph's number."""
    main_language = guess_language(text[start : start + _TEXT_SAMPLE])
    language = main_language
    breaks = [match.end() for match in _paragraph_break(text).finditer(text, start)]
    for number, (first, last) in enumerate(pairwise([start, *breaks, len(text)])):
        paragraph = stops.with_plain_spaces(text[first:last])
        cuts = [0, len(paragraph)]
        if _INNER_STOP.search(paragraph):
            if breaks:
                language = guess_language(paragraph[:_PARAGRAPH_SAMPLE], main_language)
            cuts = _mend(paragraph, _stops(paragraph, language), language)
        for left, right in pairwise(cuts):
            if content := paragraph[left:right].lstrip():
                begin = first + right - len(content)
                yield (begin, begin + len(content.rstrip())), number


def paragraphs_of(text: str) -> list[str]:
    return _paragraph_break(text).split(text)


def has_words(text: str) -> bool:
    return _LETTER.search(text) is not None


def _paragraph_break(text: str) -> re.Pattern[str]:
    """Where most of the text is in long lines, nobody wrapped it: each line is a paragraph."""
    in_long_lines = sum(len(line) for line in text.split("\n") if len(line) > _LONG_LINE)
    return _LINE_END if 2 * in_long_lines > len(text) else _BLANK_LINE_OR_LIST_ITEM


def _stops(paragraph: str, language: str) -> Iterator[int]:
    """The places just after each sentence's last character, as sentencex sees them."""
    masked = _MARK.sub(" ", stops.plain(paragraph))
    first = 0
    while True:
        window = masked[first : first + _WINDOW]
        found = sentencex.get_sentence_boundaries(language, window)[:-1]
        ends = [part["start_index"] + len(part["text"].rstrip()) for part in found]
        yield from (first + end for end in ends if end)
        if first + _WINDOW >= len(masked):
            return
        first += max(ends, default=0) or _WINDOW - _WINDOW_OVERLAP


def _mend(paragraph: str, candidates: Iterator[int], language: str) -> list[int]:
    """The cuts, with the paragraph's start and end."""
    cuts = [0]
    letter = _next_letter(paragraph, 0)
    for stop in candidates:
        end = stops.sentence_end(paragraph, cuts[-1], stop, language)
        if end is None:
            continue
        if letter < end:
            cuts.append(end)
            letter = _next_letter(paragraph, end)
        elif len(cuts) > 1:  # stray punctuation joins the sentence before it
            cuts[-1] = max(cuts[-1], end)
    if len(cuts) > 1 and letter == len(paragraph):
        cuts.pop()
    return [*cuts, len(paragraph)]


def _next_letter(text: str, start: int) -> int:
    return letter.start() if (letter := _LETTER.search(text, start)) else len(text)
