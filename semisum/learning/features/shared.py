"""The words and word pairs that several documents share. A model file holds no others."""

from itertools import chain

import numpy as np

from semisum.core.arrays import Array, run_starts
from semisum.core.corpus import Corpus
from semisum.text.terms import PAIR, Vocabulary, analyse
from semisum.text.words import stems

MIN_DOCUMENTS = 2  # copies of one text count as one


class SharedWording:
    def __init__(self, corpus: Corpus, description: str) -> None:
        terms = analyse(corpus.texts() + [document.title for document in corpus.documents])
        of_sentence = np.concatenate([corpus.originals[corpus.bounds.document], corpus.originals])
        holders = np.repeat(of_sentence, terms.sentences.sizes)
        found = list(terms.numbers)
        start = found[0]  # it stands for a sentence's start

        shared = {found[term] for term in _held_by_several(terms.stream, holders).tolist()}
        # The description is saved in any case.
        shared.update(stems(terms.language, list(chain(*terms.keywords(description)))))
        # Sorted, because in the order of their first use the words would retell the first document.
        self.vocabulary = Vocabulary(terms.language, [start, *sorted(shared)])

        numbers = {stem: number for number, stem in enumerate(self.vocabulary.stems)}
        renumbered = np.array([numbers.get(stem, -1) for stem in found])
        first, second = np.divmod(_held_by_several(terms.pairs(slice(None)), holders), PAIR)
        self._pairs = renumbered[first] * PAIR + renumbered[second]

    def holds(self, codes: Array) -> Array:
        """Which of these codes are shared. A word's code is its number, or minus that."""
        is_word = np.abs(codes) < len(self.vocabulary.stems)
        return np.asarray(is_word | np.isin(codes, self._pairs))


def _held_by_several(codes: Array, holders: Array) -> Array:
    order = np.lexsort((holders, codes))
    codes = codes[order]
    holders = holders[order]
    is_first_use = run_starts(codes) | run_starts(holders)
    distinct, documents = np.unique(codes[is_first_use], return_counts=True)
    return np.asarray(distinct[documents >= MIN_DOCUMENTS])
