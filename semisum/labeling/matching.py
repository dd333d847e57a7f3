"""The documents that an import adds, and the document that each of its labels belongs to."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from semisum.core.documents import Document
from semisum.formats.documents.items import Item
from semisum.formats.documents.sorting import ID_TAKEN, sort_out
from semisum.formats.import_report import Doubt, Skipped
from semisum.formats.labels import placing
from semisum.formats.labels.marks import Marked
from semisum.formats.labels.placing import Placed
from semisum.text.cleaning import without_spaces


class Matched(NamedTuple):
    documents: list[Document]  # the new ones
    records: list[Placed]
    skipped: list[Skipped]


def match(items: list[Item], known: list[Document]) -> Matched:
    marked = [item for item in items if isinstance(item, Marked)]
    documents, skipped = sort_out((i for i in items if not isinstance(i, Marked | Doubt)), known)
    if not marked:
        return Matched(documents, [], skipped)

    finder = _DocumentFinder(known + documents)
    records = []
    for item in marked:
        if document := finder.find(item):
            records.append(placing.place(item, document))
        elif item.id not in finder.documents and item.document:
            documents.append(finder.add(item.document, by_text=not item.named))
            records.append(placing.place(item, item.document))
        else:
            missing = "only some of its sentences are here unchanged; add the document first"
            reason = ID_TAKEN if item.document else missing
            skipped.append(Skipped(f"{item.file} ({item.id})", reason))

    return Matched(documents, records, skipped)


class _DocumentFinder:
    """Finds the document that labels belong to, though another tool may have changed its id."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents: dict[str, Document] = {}
        self._by_text: dict[str, list[Document]] = defaultdict(list)
        for document in documents:
            self.add(document, by_text=True)

    def add(self, document: Document, by_text: bool) -> Document:
        self.documents[document.id] = document
        if by_text:
            self._by_text[without_spaces(document.text)].append(document)
        return document

    def find(self, item: Marked) -> Document | None:
        namesake = self.documents.get(item.id)
        if item.document is None:  # each of its labels is checked against the words it quotes
            return namesake
        text = without_spaces(item.document.text)
        if namesake and without_spaces(namesake.text) == text:
            return namesake
        twins = self._by_text.get(text, [])
        return twins[0] if len(twins) == 1 else None
