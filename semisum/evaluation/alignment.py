"""Reference extracts for documents that have only an abstract."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress, pairwise

import numpy as np

from semisum.documents import Document
from semisum.text.sentences import has_words, split_sentences
from semisum.text.terms import words


def with_extracts(documents: Iterable[Document]) -> list[Document]:
    """A document's own extract stays. Where there are several abstracts, the first is aligned."""
    return [
        replace(d, reference=align(d.texts(), found[0]))
        if not d.reference and (found := abstracts(d))
        else d
        for d in documents
    ]


def abstracts(document: Document) -> list[list[str]]:
    """Each as its sentences. A line end closes one, because highlights often have no stop."""
    return [
        [line[a:b] for line in text.split("\n") for a, b in split_sentences(line)[0]]
        for text in filter(has_words, document.summaries or [])
    ]


def extract(document: Document) -> list[str]:
    return list(compress(document.texts(), document.reference or []))


def align(sentences: list[str], abstract: list[str]) -> list[int]:
    """Add the sentence that most raises ROUGE-1 F plus ROUGE-2 F, until none does.

    The extract has at most as many sentences as the abstract.
    """
    wanted = Counter(gram for sentence in abstract for gram in _grams(sentence))
    column = {gram: number for number, gram in enumerate(wanted)}
    counts, sizes = np.zeros((len(sentences), len(wanted))), np.zeros((len(sentences), 2))
    for row, grams in enumerate(map(_grams, sentences)):
        np.add.at(counts[row], [column[gram] for gram in grams if gram in column], 1)
        sizes[row] = (len(grams) + 1) // 2, len(grams) // 2  # of words, and of pairs
    kinds = np.array([(isinstance(g, str), isinstance(g, tuple)) for g in wanted]).reshape(-1, 2)
    missing = np.array(list(wanted.values()))
    chosen, best, matched, size = np.zeros(len(sentences), dtype=int), 0, 0, missing @ kinds
    for _ in abstract:
        new = np.minimum(counts, missing)
        quality = ((matched + new @ kinds) / np.maximum(1, size + sizes)).sum(axis=1) * (1 - chosen)
        if quality[row := int(quality.argmax())] <= best:
            break
        chosen[row], best = 1, quality[row]
        missing, matched, size = missing - new[row], matched + new[row] @ kinds, size + sizes[row]
    return list(chosen.tolist())


def _grams(sentence: str) -> list[str | tuple[str, str]]:
    found = words(sentence)
    return [*found, *pairwise(found)]
