"""Reference extracts for documents that have only an abstract."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress, pairwise

import numpy as np

from semisum.core.documents import Document
from semisum.core.kinds import BODY
from semisum.core.labels import IN, OUT
from semisum.text.sentences import has_words, split_sentences
from semisum.text.words import words


def with_extracts(documents: Iterable[Document]) -> list[Document]:
    """A document's own extract stays. Where there are several abstracts, the first is aligned."""
    return list(map(_with_extract, documents))


def _with_extract(document: Document) -> Document:
    found = [] if document.reference else abstracts(document)
    if not found:
        return document
    kinds = document.kinds or [BODY] * len(document)
    pairs = zip(document.texts(), kinds, strict=True)
    body = [text if kind == BODY else "" for text, kind in pairs]
    return replace(document, reference=align(body, found[0]))


def abstracts(document: Document) -> list[list[str]]:
    """Each as its sentences. A line end closes one, because highlights often have no stop."""
    return [list(_sentences(text)) for text in document.summaries or [] if has_words(text)]


def _sentences(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        spans, _ = split_sentences(line)
        yield from (line[start:end] for start, end in spans)


def extract(document: Document) -> list[str]:
    return list(compress(document.texts(), document.reference or []))


def align(sentences: list[str], abstract: list[str]) -> list[int]:
    """Add the sentence that most raises ROUGE-1 F plus ROUGE-2 F, until none does.

    The extract has at most as many sentences as the abstract.
    """
    wanted = Counter(gram for sentence in abstract for gram in _grams(sentence))
    column = {gram: number for number, gram in enumerate(wanted)}
    counts = np.zeros((len(sentences), len(wanted)))
    sizes = np.zeros((len(sentences), 2))  # in words, and in pairs
    for row, grams in enumerate(map(_grams, sentences)):
        np.add.at(counts[row], [column[gram] for gram in grams if gram in column], 1)
        pairs = len(grams) // 2
        sizes[row] = len(grams) - pairs, pairs
    # It adds up counts of grams into counts of words and of pairs.
    by_kind = np.array([(1, 0) if isinstance(gram, str) else (0, 1) for gram in wanted])
    by_kind = by_kind.reshape(-1, 2)

    missing = np.array(list(wanted.values()))
    matched = np.zeros(2)
    size = missing @ by_kind  # of the abstract and the extract together
    extract = np.full(len(sentences), OUT)
    best = 0
    for _ in abstract:
        new = np.minimum(counts, missing)
        quality = ((matched + new @ by_kind) / np.maximum(1, size + sizes)).sum(axis=1)
        quality[extract == IN] = 0
        row = int(quality.argmax())
        if quality[row] <= best:
            break
        extract[row] = IN
        best = quality[row]
        missing = missing - new[row]
        matched = matched + new[row] @ by_kind
        size = size + sizes[row]
    return list(extract.tolist())


def _grams(sentence: str) -> list[str | tuple[str, str]]:
    found = words(sentence)
    return [*found, *pairwise(found)]
