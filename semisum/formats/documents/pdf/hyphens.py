"""Whether a hyphen at a line's end belongs to its word, as in "long-term", or only breaks it."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Container
from functools import cache, cached_property
from importlib.resources import files
from itertools import chain, pairwise, repeat

import regex

from semisum.text.language import guess_language
from semisum.text.scripts import FULL_WIDTH_SIGNS, UNSPACED

_HEAD = re.compile(r"(-?)(\w+)-$")
_TAIL = re.compile(r"(\w+)(-\w)?")
_UNSPACED = regex.compile(rf"[{UNSPACED}{FULL_WIDTH_SIGNS}]{{2}}")
_CONJUNCTIONS = ("and", "or", "und", "oder")
_ADDRESS = re.compile(r"(?:https?:|\bwww\.)\S*+\n[a-z0-9][\w-]*+[./]\w")  # that goes on
_SIGNS = ".,;:!?()[]“”\"'’"
_LONGEST_ADDRESS = 100
_LONGEST_WORD = 40
_LONGEST_AFFIX = 3  # a longer part of a broken word may be a word itself
_SAMPLE = 2000  # characters from which the language is told


class LineEnds:
    """The document's other words decide; then a word list; then the document's habit."""

    def __init__(self, passages: list[list[str]]) -> None:
        self._passages = passages

    def mended(self, line: str, following: str) -> str:
        """The line, ready for the next."""
        if line[-1] in "/.-" and _ADDRESS.search(line[-_LONGEST_ADDRESS:] + "\n" + following):
            return line
        if not line.endswith("-"):
            is_unspaced = not line[-1].isascii() and _UNSPACED.match(line[-1] + following[0])
            return line if is_unspaced else line + " "
        head = _HEAD.search(line[-_LONGEST_WORD:])
        tail = _TAIL.match(following)
        if not head or not tail:
            return line + " "
        if tail[1] in _CONJUNCTIONS and not self._is_word(head[2] + tail[1]):
            return line + " "  # "short- and long-term"
        is_real = self._is_real(head[2], tail[1], in_compound=bool(head[1] or tail[2]))
        return line if is_real else line.removesuffix("-")

    def _is_real(self, first: str, second: str, in_compound: bool) -> bool:
        closed = self._words[(first + second).lower()]
        hyphenated = self._words[f"{first}-{second}".lower()]
        if closed or hyphenated:
            return hyphenated > closed
        if not (first + second).isalpha() or (second[0].isupper() and not first.isupper()):
            return True
        are_words = self._is_word(first) and self._is_word(second)
        if self._is_word(first + second):
            return are_words and not self._breaks_words and len(second) > _LONGEST_AFFIX
        is_long = len(first) >= _LONGEST_AFFIX and len(second) > _LONGEST_AFFIX
        return (are_words and is_long) or in_compound or (are_words and not self._breaks_words)

    def _is_word(self, word: str) -> bool:
        return word.lower() in self._words or word.lower() in self._word_list

    @cached_property
    def _text(self) -> str:
        return "\n".join(chain.from_iterable(self._passages)).lower()

    @cached_property
    def _words(self) -> Counter[str]:
        """Those that no line end cuts."""
        tokens = self._text.replace("-\n", "\0").split()
        return Counter(map(str.strip, tokens, repeat(_SIGNS)))

    @cached_property
    def _word_list(self) -> Container[str]:
        middle = len(self._text) // 3
        return _word_list(guess_language(self._text[middle : middle + _SAMPLE]))

    @cached_property
    def _breaks_words(self) -> bool:
        """Most word processors never do, and then every hyphen is real."""
        pairs = chain.from_iterable(map(pairwise, self._passages))
        return any(self._is_broken(*pair) for pair in pairs if pair[0].endswith("-"))

    def _is_broken(self, line: str, following: str) -> bool:
        head = _HEAD.search(line[-_LONGEST_WORD:])
        tail = _TAIL.match(following)
        if not head or not tail or (self._is_word(head[2]) and self._is_word(tail[1])):
            return False
        return self._is_word(head[2] + tail[1])


@cache
def _word_list(language: str) -> Container[str]:
    """pyspellchecker's. Its own loader takes several times as long, to prepare for corrections."""
    path = files("spellchecker") / "resources" / f"{language}.json.gz"
    counts: dict[str, int] = (
        json.loads(gzip.decompress(path.read_bytes())) if path.is_file() else {}
    )
    return counts
