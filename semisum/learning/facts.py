"""What tells two sentences apart, however alike they sound: a figure, a name, or a "not"."""

from collections.abc import Iterable
from typing import NamedTuple

import regex

from semisum.text.words import words

_NEGATIONS = {
    "en": "not no never neither nor none nothing cannot t",  # "t" is what is left of "n't"
    "de": "nicht kein keine keinen keiner nie niemals weder",
    "es": "no nunca ni ningún ninguna",
    "fr": "ne n jamais aucun aucune ni",
    "it": "non mai né nessun nessuna",
    "nl": "niet geen nooit noch",
    "pl": "nie nigdy ani żaden",
    "pt": "não nunca nem nenhum nenhuma",
    "ru": "не нет ни никогда",
    "sv": "inte ej aldrig ingen inget inga",
    "ar": "لا لم لن ليس",
    "hi": "नहीं न मत",
}
_CHINESE_NEGATIONS = "不 没 沒 未 无 無"  # it has no stop words, so it goes by another language's
_UNITS = "one two three four five six seven eight nine ten eleven twelve"
_LARGER = "fifteen twenty thirty forty fifty sixty ninety hundred thousand million billion"
# So that "five years" and "5 years" have the same figure.
_NUMBERS = {word: str(number) for number, word in enumerate(_UNITS.split(), 1)}
_NUMBERS |= {word: word for word in _LARGER.split()}

_FIGURE = regex.compile(r"\d+(?:[.,]\d+)*|[\p{Sc}%]")
# The number of a clause is no fact: "12.3 The", "under Section 9".
_NUMBERING = regex.compile(
    r"^\W*\d[\d.)]*\s+(?=\p{Lu})|(?:\b(?i:section|article|clause)s?|§)\s*\d[\d.]*"
)
_CAPITALIZED = regex.compile(r"(?<=[\p{L},]\s+)\p{Lu}\w+")  # inside a sentence
_LOWER_CASE = regex.compile(r"\b\p{Ll}\w*")


class Facts(NamedTuple):
    particulars: frozenset[str]  # figures and names
    denies: bool

    def cover(self, other: "Facts") -> bool:
        """Whether the other sentence has none that this one lacks."""
        return self.denies == other.denies and self.particulars >= other.particulars


class FactFinder:
    """A name is a word that these texts have with a capital, and never without."""

    def __init__(self, texts: Iterable[str], language: str) -> None:
        text = " . ".join(texts)
        capitalized = " ".join(set(_CAPITALIZED.findall(text)))
        lower_case = " ".join(set(_LOWER_CASE.findall(text)))
        self._names = set(words(capitalized)) - set(words(lower_case))
        self._negations = set(f"{_NEGATIONS[language]} {_CHINESE_NEGATIONS}".split())
        self._known: dict[str, Facts] = {}  # a collection can have one sentence many times

    def facts(self, text: str) -> Facts:
        if text not in self._known:
            self._known[text] = self._find(_NUMBERING.sub("", text))
        return self._known[text]

    def _find(self, text: str) -> Facts:
        own = set(words(text))
        spelled_out = [_NUMBERS[word] for word in own & _NUMBERS.keys()]
        particulars = frozenset([*_FIGURE.findall(text), *spelled_out, *(own & self._names)])
        return Facts(particulars, not own.isdisjoint(self._negations))
