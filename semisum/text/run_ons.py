"""Cut text that has no punctuation, such as recognized speech, into units of a sentence's size."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

import regex

from semisum.text.scripts import HAN, KANA, SOUTHEAST_ASIAN, UNSPACED

Span = tuple[int, int]

MAX_WORDS = 40
MIN_WORDS = 12  # of a unit that is cut by length
# The most words that one sentence is believed to have: between two marks, and in all.
_WITH_STOP = 2 * MAX_WORDS, 10 * MAX_WORDS
_WITHOUT_STOP = MAX_WORDS, 3 * MAX_WORDS
_WRITTEN = 2  # commas, from which a long stretch without one is a lawyer's, and no recognizer's
_LONGEST_WORD = 100  # characters

# Without spaces, a word is about one Han character, two kana, or four letters of the other scripts.
_WORD = regex.compile(
    rf"(?:{HAN}|[{KANA}]{{1,2}}|(?:[{SOUTHEAST_ASIAN}]\p{{M}}{{0,3}}){{1,4}}"
    rf"|[^\s\x1c-\x1f{UNSPACED}]{{1,{_LONGEST_WORD}}})[\p{{M}}\p{{Term}}]{{0,3}}"
)
_UNSPACED = regex.compile(rf"[{UNSPACED}]")
_FAR_SCRIPT = re.compile("[^\0-\u0dff\u2000-\u2bff]")  # quicker to rule out than the same
_STOP = regex.compile(r"(?r)[\p{STerm}…][\p{P}\s]{0,6}")  # matches backwards from the end
_PUNCTUATION = regex.compile(r"(?r)[\p{Term}…—–)]\p{P}?")
_OPENERS = frozenset(["and", "but", "so", "because", "okay", "then", "well"])


def ends_in_stop(text: str) -> bool:
    return _STOP.match(text) is not None


def is_run_on(text: str, start: int, end: int) -> bool:
    """Whether this is too long for one sentence. Commas and a closing stop speak for it."""
    passage = text[start:end]
    has_stop = passage.endswith((".", ";", ":", "; and", "; or")) or ends_in_stop(passage)
    max_clause, max_sentence = _WITH_STOP if has_stop else _WITHOUT_STOP
    if _is_plainly_short(passage, max_clause, max_sentence):
        return False
    if has_stop and passage.count(", ") >= _WRITTEN:
        max_clause = max_sentence
    words = _words(text, start, end)
    marks = [n for n, word in enumerate(words, 1) if _PUNCTUATION.match(text, *word)]
    longest_clause = max(after - before for before, after in pairwise([0, *marks, len(words)]))
    return longest_clause > max_clause or len(words) > max_sentence


def _is_plainly_short(passage: str, max_clause: int, max_sentence: int) -> bool:
    """Nearly every sentence is, and this is far quicker than finding its words."""
    if not passage.isascii() and _FAR_SCRIPT.search(passage) and _UNSPACED.search(passage):
        return len(passage) <= max_clause
    if len(passage) < 2 * max_clause:  # a word takes a character and a space
        return True
    spare = len(passage) // _LONGEST_WORD
    words = len(passage.split()) + spare
    if words <= max_clause or words > max_sentence:
        return words <= max_clause
    return max(len(clause.split()) for clause in passage.split(", ")) + spare <= max_clause


def cut_by_length(text: str, start: int, end: int, pauses: Mapping[int, float]) -> Iterator[Span]:
    """Units of up to MAX_WORDS. `pauses` has the seconds of silence before some characters."""
    words = _words(text, start, end)
    starts, ends = zip(*words, strict=True)

    def fitness(n: int) -> tuple[float, ...]:
        """Of a cut before word n: the first difference decides."""
        last_start, last_end = words[n - 1]
        next_start, next_end = words[n]
        gap = text[last_end:next_start]
        is_punctuated = _PUNCTUATION.match(text, last_start, last_end) is not None
        opens = text[next_start:next_end] in _OPENERS and text[last_start:last_end] not in _OPENERS
        return is_punctuated, pauses.get(next_start, 0), "\n" in gap, opens, gap != "", n

    first = 0
    while len(words) - first > MAX_WORDS:
        latest = min(first + MAX_WORDS, len(words) - MIN_WORDS)
        cut = max(range(first + MIN_WORDS, latest + 1), key=fitness)
        yield starts[first], ends[cut - 1]
        first = cut
    yield starts[first], end


def _words(text: str, start: int, end: int) -> list[Span]:
    return [word.span() for word in _WORD.finditer(text, start, end)]
