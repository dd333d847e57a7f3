"""All of a project's documents, addressed as one column of sentences."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from hashlib import blake2b
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from semisum.core import copies
from semisum.core.arrays import Array, Bounds
from semisum.core.documents import Document, Pairs, Sentence, Summary
from semisum.core.errors import SemisumError
from semisum.core.kinds import BODY, BODY_ONLY, KIND_NAMES, Kinds
from semisum.core.labels import IN, is_label, no_answers

_DRAW_RANGE = 2**32  # four bytes of a hash
_LOTS = 2**20  # random numbers, among which each sentence has its own


class Corpus:
    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents = list(documents)
        self.bounds = Bounds([len(document) for document in self.documents])
        self._numbers = {document.id: n for n, document in enumerate(self.documents)}

    def __contains__(self, document: object) -> bool:
        return document in self._numbers

    def __getitem__(self, document: str) -> Document:
        return self.documents[self.number(document)]

    def number(self, document: str) -> int:
        if document not in self:
            raise SemisumError(f"There is no document {document!r}.")
        return self._numbers[document]

    def rows(self, document: str) -> slice:
        return self.bounds.rows(self.number(document))

    def row(self, document: str, index: int) -> int:
        size = len(self[document])
        if not isinstance(index, Integral) or not 0 <= index < size:
            raise SemisumError(f"{document!r} has sentences 0 to {size - 1}, and no {index!r}.")
        return int(self.rows(document).start + index)

    def rows_under(self, document: str, start: int, end: int) -> range:
        """The rows of the sentences that share a character with this span."""
        first = self.rows(document).start
        indices = self[document].indices_under(start, end)
        return range(first + indices.start, first + indices.stop)

    @property
    def check_draws(self) -> Array:
        """A random number from 0 to 1 for each document. The lowest are kept for checks."""
        return self._draws[:, 0]

    @property
    def overlap_draws(self) -> Array:
        """Another such number. The documents with the lowest are labeled by everyone."""
        return self._draws[:, 1]

    @cached_property
    def _draws(self) -> Array:
        """From the hash of a document's id, so that other documents do not change them."""
        digests = b"".join(blake2b(d.id.encode(), digest_size=8).digest() for d in self.documents)
        numbers = np.frombuffer(digests, dtype="<u4").reshape(-1, 2)
        return np.asarray(numbers / _DRAW_RANGE)

    @cached_property
    def lots(self) -> Array:
        """A random number from 0 to 1 for each row. Nothing but its document and start decides."""
        numbers = np.random.RandomState(0).random(_LOTS)  # this generator's stream is frozen
        offsets = (self.overlap_draws * _DRAW_RANGE).astype(np.int64)
        starts = np.concatenate([[], *(d.spans[:, 0] for d in self.documents)]).astype(np.int64)
        return numbers[(offsets[self.bounds.document] + starts) % _LOTS]

    @cached_property
    def originals(self) -> Array:
        """For each document, the first one whose text is equal or nearly equal to its own."""
        return copies.originals([document.sketch for document in self.documents])

    @cached_property
    def families(self) -> Array:
        """For each document, the first one that is linked to it through copies and groups.

        What is learned from one of a family makes a measurement on another too good.
        """
        count = len(self.documents)
        numbers = np.arange(count)
        these = np.concatenate([numbers, numbers])
        those = np.concatenate([self.originals, self._first_in_group()])
        return copies.first_linked(these, those, count)

    def _first_in_group(self) -> Array:
        groups = [document.group for document in self.documents]
        first = np.arange(len(groups))
        if len(set(groups)) == 1:  # one group of everything says nothing
            return first
        first_of: dict[str, int] = {}
        for number, group in enumerate(groups):
            if group:
                first[number] = first_of.setdefault(group, number)
        return first

    def with_families(self, mask: Array) -> Array:
        return np.isin(self.families, self.families[mask])

    def learned_from(self, answers: Array) -> Array:
        """A mask of the documents that have labels, and of their families."""
        return self.with_families(self.holding(np.flatnonzero(is_label(answers))))

    def holding(self, rows: ArrayLike) -> Array:
        """A mask of the documents that these rows are in."""
        mask = np.zeros(len(self.documents), dtype=bool)
        mask[self.bounds.document[np.asarray(rows, dtype=int)]] = True
        return mask

    @cached_property
    def kinds(self) -> Array:
        """Each row's kind, by its place in KIND_NAMES."""
        numbers = {kind: number for number, kind in enumerate(KIND_NAMES)}
        column = np.full(self.bounds.total, numbers[BODY], dtype=np.int8)
        for number, document in enumerate(self.documents):
            if document.kinds:
                column[self.bounds.rows(number)] = [numbers[kind] for kind in document.kinds]
        return column

    def wanted_kinds(self, answers: Array) -> Kinds:
        """The body, and each kind of which a sentence is in."""
        wanted = np.unique(self.kinds[answers == IN])
        return BODY_ONLY | {list(KIND_NAMES)[number] for number in wanted}

    def taking_part(self, kinds: Kinds) -> Array:
        """A mask of the rows of these kinds. A document with none takes part with all it has."""
        mask = np.array([kind in kinds for kind in KIND_NAMES])[self.kinds]
        if not mask.all():
            mask |= (self.bounds.sum(mask) == 0)[self.bounds.document]
        return np.asarray(mask)

    def everything(self) -> Array:
        """A mask of all documents."""
        return np.ones(len(self.documents), dtype=bool)

    def mask(self, documents: Iterable[str]) -> Array:
        mask = np.zeros(len(self.documents), dtype=bool)
        mask[[self.number(document) for document in documents]] = True
        return mask

    def search(self, text: str) -> list[Document]:
        """The documents whose id and title hold every word."""
        words = text.casefold().split()
        if not words:
            return self.documents
        names = ((d, f"{d.id} {d.title}".casefold()) for d in self.documents)
        return [document for document, name in names if all(word in name for word in words)]

    def paired(self, summaries: Iterable[Summary]) -> Pairs:
        """Each summary with its document, as the writers of files take them."""
        return ((self[summary.document], summary) for summary in summaries)

    def texts(self) -> list[str]:
        return [text for document in self.documents for text in document.texts()]

    def column(self, field: Callable[[Document], list[Any] | None], width: int = 1) -> Array:
        """A field that has `width` numbers for each sentence; NaN where they are unknown."""
        column = np.full((self.bounds.total, width), np.nan)
        unknown = np.nan if width == 1 else [np.nan] * width
        for number, document in enumerate(self.documents):
            if values := field(document):
                filled = [unknown if value is None else value for value in values]
                column[self.bounds.rows(number)] = np.array(filled, dtype=float).reshape(-1, width)
        return column

    def without_references(self) -> "Corpus":
        """The same sentences, with no reference extract or summary in reach."""
        stripped = Corpus(map(_without_references, self.documents))
        stripped.bounds = self.bounds  # with the arrays that it has worked out
        return stripped

    def references(self, aspect: str = "") -> Array:
        """The reference extracts as answers: unlabeled where a document has none."""
        column = no_answers(self.bounds.total)
        for number, document in enumerate(self.documents):
            if reference := document.for_aspect(aspect).reference:
                column[self.bounds.rows(number)] = reference
        return column

    def sentence(self, row: int) -> Sentence:
        document = self.documents[int(self.bounds.document[row])]
        return document.sentence(int(self.bounds.index[row]))


def _without_references(document: Document) -> Document:
    if not document.fields("reference", "aspects", "summaries"):
        return document
    return replace(document, reference=None, aspects=None, summaries=None)
