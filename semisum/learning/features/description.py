"""The ways in which a sentence can fit a description, besides having its very words."""

from itertools import product
from typing import NamedTuple

import numpy as np
import regex

from semisum.core.arrays import Array
from semisum.learning.features import Features
from semisum.learning.features.blocks import place
from semisum.learning.features.meaning import Meaning
from semisum.learning.features.statistics import Statistics

_SIGN = regex.compile(r"[\p{Sc}%§]")  # what people look for, although it is no word
PLACE_RIDGE = 0.01
FEW_DOCUMENTS = 5  # with so many, where the fitting sentences stand is half believed


class Clue(NamedTuple):
    meaning: str  # as "why" shows it
    weight: float  # what a user who means the description is expected to make of it
    deviation: float  # of that weight
    values: Array


def weighted_sum(clues: list[Clue]) -> Array | float:
    return sum(clue.weight * clue.values for clue in clues)


class Description:
    """Statistics are kept under the text, since one corpus meets many descriptions."""

    def __init__(
        self, text: str, features: Features, meaning: Meaning | None, statistics: Statistics
    ) -> None:
        self._text = text
        self._features = features
        self._meaning = meaning
        self._statistics = statistics
        self._name = f"{text!r} {meaning.encoder.checksum if meaning else 'in words'}"

    def clues(self) -> list[Clue]:
        """Which ones there are depends on the text and the encoder, and not on the corpus."""
        clues = []
        if signs := set(_SIGN.findall(self._text)):
            clues.append(Clue("Has a sign of your description", 2.5, 0.6, self._has_any(signs)))
        if self._meaning and self._text.strip():
            sense = self._standardized("sense", self._meaning.likeness(self._text))
            clues.append(Clue("Means what you describe", 0.36, 0.2, sense))
        if self._meaning and (keywords := self._features.terms.keywords(self._text)):
            near = self._near_words(self._meaning, keywords)
            clues.append(Clue("Has words like your description's", 0.4, 0.2, near))
        return clues

    def place(self, fitness: Array) -> Clue:
        """What "the final ruling" finds stands at the end, so other endings may be wanted too."""
        bounds = self._features.bounds
        (places,) = place.measure(self._features)
        bumps = places.values

        def regression() -> Array:
            target = Statistics().standardize("fitness", fitness).astype(bumps.dtype)
            products = bumps.T @ bumps + PLACE_RIDGE * bounds.total * np.eye(bumps.shape[1])
            trust = len(bounds) / (len(bounds) + FEW_DOCUMENTS)
            return np.asarray(trust * np.linalg.solve(products, target @ bumps))

        weights = self._statistics.keep(f"places of {self._name}", regression)
        values = bumps @ weights.astype(bumps.dtype)  # or else the bumps would be copied
        return Clue("Stands where your description fits", 2.4, 0.8, values)

    def _has_any(self, signs: set[str]) -> Array:
        corpus = self._features.corpus
        found = np.zeros(corpus.bounds.total)
        for sign, document in product(signs, corpus.documents):
            if sign in document.text:
                found[corpus.rows(document.id)] += [sign in text for text in document.texts()]
        return np.asarray(found.clip(max=1))

    def _near_words(self, meaning: Meaning, keywords: list[tuple[str, ...]]) -> Array:
        """For each keyword, how near the sentence's nearest word is: "argued" finds "contended"."""
        features = self._features
        terms = features.terms
        likeness = self._statistics.by_code(
            f"words near {self._name}",
            np.arange(len(terms.names)),
            lambda: meaning.word_likeness([self._as_typed(keyword) for keyword in keywords]),
        )
        total = np.zeros(features.bounds.total)
        for number, keyword in enumerate(keywords):
            nearest = terms.sentences.maximum(likeness[:, number][terms.stream])
            nearest = nearest[: len(total)].clip(min=0)
            nearest[features.count([keyword]) > 0] = 1
            total += self._standardized(f"keyword {number}", nearest)
        return self._standardized("keywords", total)

    def _as_typed(self, keyword: tuple[str, ...]) -> str:
        """An encoder may know a German noun only with its capital."""
        folded = "".join(keyword)
        typed = regex.search(regex.escape(folded), self._text, regex.IGNORECASE)
        return str(typed[0]) if typed else folded

    def _standardized(self, name: str, values: Array) -> Array:
        return self._statistics.standardize(f"{name} of {self._name}", values)
