"""The words of one text. Readers need no more, and so start without SciPy."""

import unicodedata
from collections.abc import Sequence

import regex
import Stemmer

from semisum.text.scripts import UNSPACED

# Scripts written without spaces give one word a character.
SPACED_WORD = rf"(?V1)[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+"
WORD = rf"{SPACED_WORD}|[{UNSPACED}]"
_WORD = regex.compile(WORD)
_COUNTED = regex.compile(rf"[{UNSPACED}]|[\p{{L}}\p{{N}}][^\s{UNSPACED}]*")


def count_words(text: str) -> int:
    """Words as a word processor counts them: between spaces, or one for each character."""
    return len(_COUNTED.findall(text))


def words(text: str) -> list[str]:
    """In lower case and without punctuation. Where a script has no spaces, its characters."""
    return list(_WORD.findall(fold(text)))


def stems(language: str, words: Sequence[str]) -> list[str]:
    return list(Stemmer.Stemmer(language, 0).stemWords(words))


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()
