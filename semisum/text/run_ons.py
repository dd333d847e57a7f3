"""Cut text that has no punctuation, such as recognized speech, into units of a sentence's size."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import regex

Span = tuple[int, int]

MAX_WORDS = 40
MIN_WORDS = 12  # of a unit that is cut by length

# Without spaces, a word is about one Han character, two kana, or four letters of the other scripts.
_KANA, _OTHERS = r"\p{Hiragana}\p{Katakana}", r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = regex.compile(
    rf"(?:\p{{Han}}|[{_KANA}]{{1,2}}|(?:[{_OTHERS}]\p{{M}}{{0,3}}){{1,4}}"
    rf"|[^\s\x1c-\x1f\p{{Han}}{_KANA}{_OTHERS}]{{1,100}})[\p{{M}}\p{{Term}}]{{0,3}}"
)
_UNSPACED = regex.compile(rf"[\p{{Han}}{_KANA}{_OTHERS}]")
_STOP = regex.compile(r"(?r)[\p{STerm}…][\p{P}\s]{0,6}")  # matches backwards from the end
_PUNCTUATION = regex.compile(r"(?r)[\p{Term}…—–)]\p{P}?")
_OPENERS = frozenset(["and", "but", "so", "because", "okay", "then", "well"])


def ends_in_stop(text: str) -> bool:
    return _STOP.match(text) is not None


def is_run_on(text: str, start: int, end: int) -> bool:
    """Whether this is too long for one sentence. Commas and a closing stop speak for it."""
    passage = text[start:end]
    clause, whole = (2, 10) if passage[-1] == "." or ends_in_stop(passage) else (1, 3)
    is_spaced = passage.isascii() or not _UNSPACED.search(passage)
    if is_spaced and len(passage.split()) + len(passage) // 100 <= clause * MAX_WORDS:
        return False  # nearly every sentence, and far quicker than finding its words
    words = _words(text, start, end)
    marks = [n for n, word in enumerate(words, 1) if _PUNCTUATION.match(text, *word)]
    longest = max(after - before for before, after in pairwise([0, *marks, len(words)]))
    return longest > clause * MAX_WORDS or len(words) > whole * MAX_WORDS


def cut_by_length(text: str, start: int, end: int, pauses: Mapping[int, float]) -> Iterator[Span]:
    """Units of up to MAX_WORDS. `pauses` has the seconds of silence before some characters."""
    words = _words(text, start, end)

    def fitness(n: int) -> tuple[float, ...]:
        """Of a cut before word n: the first difference decides."""
        gap, (left, right) = text[words[n - 1][1] : words[n][0]], words[n]
        punctuated = _PUNCTUATION.match(text, *words[n - 1]) is not None
        opens = text[left:right] in _OPENERS and text[slice(*words[n - 1])] not in _OPENERS
        return punctuated, pauses.get(left, 0), "\n" in gap, opens, gap != "", n

    first = 0
    while len(words) - first > MAX_WORDS:
        latest = min(first + MAX_WORDS, len(words) - MIN_WORDS)
        cut = max(range(first + MIN_WORDS, latest + 1), key=fitness)
        yield words[first][0], words[cut - 1][1]
        first = cut
    yield words[first][0], end


def _words(text: str, start: int, end: int) -> list[Span]:
    return [word.span() for word in _WORD.finditer(text, start, end)]
