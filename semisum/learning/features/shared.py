"""The ordinary words and word pairs that several documents share. A model file holds no others."""

from itertools import chain

import numpy as np
import regex

from semisum.core.arrays import Array, run_starts
from semisum.core.corpus import Corpus
from semisum.text.language import STOP_WORDS
from semisum.text.scripts import UNSPACED
from semisum.text.terms import PAIR, Vocabulary, analyse
from semisum.text.words import stems, words

MIN_DOCUMENTS = 2  # copies of one text count as one
# No name, no part of an address, and no long number. A script without capitals shows no names.
_ORDINARY = regex.compile(
    rf"[{UNSPACED}]|(?<![\w@]|\w[./])(?:[\p{{Ll}}\p{{Lo}}\p{{M}}]++|\d\d?+)(?![\w@]|\.\w)"
)
# German gives every noun a capital, but seldom gives a name an article.
_GERMAN_NOUN = regex.compile(
    r"\b(?i:d(?:e[mnrs]|ie|as)|(?:k?ein|ihr|unser|dies|jed)e?[mnrs]?|[ai]m|vom|zu[mr])"
    r"\s+(?:\p{Ll}+e[mnrs]?\s+)?\K\p{Lu}\w+"
)


class SharedWording:
    def __init__(self, corpus: Corpus, description: str) -> None:
        terms = analyse(corpus.texts() + [document.title for document in corpus.documents])
        of_sentence = np.concatenate([corpus.originals[corpus.bounds.document], corpus.originals])
        holders = np.repeat(of_sentence, terms.sentences.sizes)
        found = list(terms.numbers)
        start = found[0]  # it stands for a sentence's start

        shared = {found[term] for term in _held_by_several(terms.stream, holders).tolist()}
        shared &= _ordinary_stems(corpus, terms.language)
        # The description is saved in any case.
        shared.update(stems(terms.language, list(chain(*terms.keywords(description)))))
        # Sorted, because in the order of their first use the words would retell the first document.
        self.vocabulary = Vocabulary(terms.language, [start, *sorted(shared)])

        numbers = {stem: number for number, stem in enumerate(self.vocabulary.stems)}
        renumbered = np.array([numbers.get(stem, -1) for stem in found])
        first, second = np.divmod(_held_by_several(terms.pairs(slice(None)), holders), PAIR)
        is_kept = (renumbered[first] >= 0) & (renumbered[second] >= 0)
        self._pairs = (renumbered[first] * PAIR + renumbered[second])[is_kept]

    def holds(self, codes: Array) -> Array:
        """Which of these codes are shared. A word's code is its number, or minus that."""
        is_word = np.abs(codes) < len(self.vocabulary.stems)
        return np.asarray(is_word | np.isin(codes, self._pairs))


def _ordinary_stems(corpus: Corpus, language: str) -> set[str]:
    """Of the words that are written like no name at least once."""
    chunks: set[str] = set()
    found = set(STOP_WORDS[language])  # "I" has a capital too
    for document in corpus.documents:
        chunks.update(document.text.split())
        if language == "de":
            found.update(_GERMAN_NOUN.findall(document.text))
    found.update(_ORDINARY.findall(" ".join(chunks)))
    return set(stems(language, words(" ".join(found))))


def _held_by_several(codes: Array, holders: Array) -> Array:
    order = np.lexsort((holders, codes))
    codes = codes[order]
    holders = holders[order]
    is_first_use = run_starts(codes) | run_starts(holders)
    distinct, documents = np.unique(codes[is_first_use], return_counts=True)
    return np.asarray(distinct[documents >= MIN_DOCUMENTS])
