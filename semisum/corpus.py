"""All of a project's documents, addressed as one column of sentences."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from semisum.arrays import UNLABELED, Array, Bounds
from semisum.documents import Document, Sentence
from semisum.errors import SemisumError
from semisum.text import copies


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

    @cached_property
    def lots(self) -> Array:
        """Two random numbers from 0 to 1 for each document, which depend only on its id."""
        digests = b"".join(blake2b(d.id.encode(), digest_size=8).digest() for d in self.documents)
        return np.asarray(np.frombuffer(digests, dtype="<u4").reshape(-1, 2).T / 2**32)

    @cached_property
    def originals(self) -> Array:
        """For each document, the first one whose text is equal or nearly equal to its own."""
        return copies.originals([document.text for document in self.documents])

    @cached_property
    def families(self) -> Array:
        """For each document, the first one that is linked to it through copies and groups.

        What is learned from one of a family makes a measurement on another too good.
        """
        groups = [document.group for document in self.documents]
        divides = len(set(groups)) > 1  # one group of everything says nothing
        firsts: dict[str, int] = {}
        in_group = [
            firsts.setdefault(group, number) if group and divides else number
            for number, group in enumerate(groups)
        ]
        numbers = np.arange(len(self.documents))
        partners = np.concatenate([self.originals, np.array(in_group, dtype=int)])
        return copies.first_linked(np.tile(numbers, 2), partners, len(numbers))

    def with_families(self, mask: Array) -> Array:
        return np.isin(self.families, self.families[mask])

    def holding(self, rows: ArrayLike) -> Array:
        """A mask of the documents that these rows are in."""
        mask = np.zeros(len(self.documents), dtype=bool)
        mask[self.bounds.document[np.asarray(rows, dtype=int)]] = True
        return mask

    def mask(self, documents: Iterable[str]) -> Array:
        mask = np.zeros(len(self.documents), dtype=bool)
        mask[[self.number(document) for document in documents]] = True
        return mask

    def search(self, text: str) -> list[Document]:
        """The documents whose id and title hold every word."""
        words = text.casefold().split()
        names = ((d, f"{d.id} {d.title}".casefold()) for d in self.documents)
        return (
            [d for d, name in names if all(word in name for word in words)]
            if words
            else self.documents
        )

    def texts(self) -> list[str]:
        return [text for document in self.documents for text in document.texts()]

    def column(self, name: str, width: int = 1) -> Array:
        """A field that has `width` numbers for each sentence; NaN where they are unknown."""
        column = np.full((self.bounds.total, width), np.nan)
        for number, document in enumerate(self.documents):
            if values := getattr(document, name):
                known = (
                    [[np.nan] * width if v is None else v for v in values] if width > 1 else values
                )
                column[self.bounds.rows(number)] = np.array(known, dtype=float).reshape(-1, width)
        return column

    def references(self) -> Array:
        """The reference extracts as answers: unlabeled where a document has none."""
        column = np.full(self.bounds.total, UNLABELED, dtype=np.int8)
        for number, document in enumerate(self.documents):
            if document.reference:
                column[self.bounds.rows(number)] = document.reference
        return column

    def sentence(self, row: int) -> Sentence:
        return self.documents[int(self.bounds.document[row])].sentence(int(self.bounds.index[row]))
