"""Which rows of the table to show, and in what order. No summary is made to filter or sort."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from semisum.core.arrays import Array
from semisum.core.documents import Document, Sentence
from semisum.learning.methods import DEFAULT_METHOD
from semisum.learning.selection import MAX_REACH, Length, text_of
from semisum.project.tabulating import Answerer

ByDocument = Callable[[Answerer], Array]
CellText = Callable[[Document], str]


def _steps_around(length: Length) -> tuple[Length, Length]:
    """A sentence is unsure if one step of the slider would leave it out or take it in."""
    stricter = replace(length, reach=max(-MAX_REACH, length.reach - 1))
    looser = replace(length, reach=min(MAX_REACH, length.reach + 1))
    return stricter, looser


def doubts(
    answerer: Answerer, document: Document, taken: list[Sentence]
) -> tuple[set[int], list[Sentence]]:
    """The unsure ones among a cell's sentences, and those just outside it, the best first."""
    if not answerer.length.is_automatic:
        return set(), []
    steps = _steps_around(answerer.length)
    surely, maybe = (answerer.ranking.summary(document.id, step).sentences for step in steps)
    unsure = {sentence.index for sentence in taken if sentence not in surely}
    outside = [sentence for sentence in maybe if sentence not in taken]
    return unsure, sorted(outside, key=lambda sentence: -(sentence.score or 0))


def _holding(answerer: Answerer, rows: Array) -> Array:
    return answerer.snapshot.corpus.holding(np.flatnonzero(rows))


def _found(answerer: Answerer) -> Array:
    return _holding(answerer, answerer.ranking.matches(answerer.length.reach))


def _unsure(answerer: Answerer) -> Array:
    surely, maybe = (answerer.ranking.matches(s.reach) for s in _steps_around(answerer.length))
    return _holding(answerer, maybe & ~surely)


def _amount(answerer: Answerer) -> Array:
    """The matches' chances added up; with no match, the best sentence's chance."""
    ranking = answerer.snapshot.ranking(DEFAULT_METHOD)
    bounds = ranking.corpus.bounds
    chances = ranking.all_chances
    total = bounds.sum(chances * ranking.matches(answerer.length.reach))
    return np.asarray(np.maximum(total, bounds.maximum(chances)))


def _names(answerer: Answerer) -> Array:
    documents = answerer.snapshot.corpus.documents
    return np.array([(d.title or d.id).casefold() for d in documents], dtype=object)


# These are for an automatic length: at any other, every document has something.
FILTERS: dict[str, ByDocument] = {
    "Something found": _found,
    "Nothing found": lambda answerer: ~_found(answerer),
    "Something unsure": _unsure,
}
ORDERS: dict[str, ByDocument] = {
    "Most first": lambda answerer: -_amount(answerer),
    "Least first": _amount,
    "By title": _names,
}


def arranged(answerer: Answerer, allowed: Array, show: str | None, order: str | None) -> Array:
    """The numbers of the documents in a mask, after a filter and in an order."""
    if show in FILTERS:
        allowed = allowed & FILTERS[show](answerer)
    numbers = np.flatnonzero(allowed)
    if order in ORDERS:
        numbers = numbers[np.argsort(ORDERS[order](answerer)[numbers], kind="stable")]
    return numbers


def with_words(
    documents: list[Document], answerers: Sequence[Answerer], words: list[str]
) -> list[Document]:
    """Those whose id, title and cells hold all of the words."""
    if not words:
        return documents
    columns = [_cell_texts(answerer) for answerer in answerers]
    return [document for document in documents if _has_words(document, columns, words)]


def _cell_texts(answerer: Answerer) -> CellText:
    """Only the words of a cell, which are far cheaper than its sentences with their places."""
    ranking = answerer.ranking
    length = answerer.length
    scores = ranking.fit.scores
    matches = ranking.matches(length.reach) if length.is_automatic else None

    def text(document: Document) -> str:
        rows = ranking.corpus.rows(document.id)
        if matches is None:
            indices = ranking.chosen(document.id, length, scores[rows])
        else:  # with their copies, which add at most another hyphenation of a word
            indices = matches[rows].nonzero()[0].tolist()
        return " ".join(text_of(document, index) for index in indices)

    return text


def _has_words(document: Document, columns: list[CellText], words: list[str]) -> bool:
    missing = _missing(words, f"{document.id} {document.title}")
    if missing and _missing(missing, document.text):  # cheaper than its cells
        return False
    for cell_text in columns:
        if missing:
            missing = _missing(missing, cell_text(document))
    return not missing


def _missing(words: list[str], text: str) -> list[str]:
    folded = text.casefold()
    return [word for word in words if word not in folded]
