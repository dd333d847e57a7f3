"""A document with one sentence boundary more, or one fewer."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.kinds import BODY
from semisum.core.labels import Kind
from semisum.labeling.actions import Action
from semisum.text.timing import TIME_DECIMALS


def apply(documents: list[Document], actions: Iterable[Action]) -> list[Document]:
    """The documents after the splits and joins among these actions."""
    edits = defaultdict(list)
    for action in actions:
        if action.boundary:
            edits[action.boundary.document].append((action.kind, action.boundary.offset))
    return [_edited(document, edits.get(document.id, [])) for document in documents]


def _edited(document: Document, edits: list[tuple[Kind, int]]) -> Document:
    for kind, offset in edits:
        starts = document.spans[:, 0]
        before = max(0, int(starts.searchsorted(offset)) - 1)
        # Where an earlier edit was undone, the boundary may be as this one wants it already.
        if kind is Kind.SPLIT:
            with suppress(SemisumError):
                document = split(document, before, offset)
        elif before + 1 < len(starts) and starts[before + 1] == offset:
            document = join(document, before)
    return document


def split(document: Document, index: int, offset: int) -> Document:
    """The second part starts at this offset in the document's text."""
    start, end = document.spans[index].tolist()
    first = document.text[start:offset].rstrip()
    second = document.text[offset:end].lstrip()
    if not (start < offset < end and first.strip() and second):
        raise SemisumError("A sentence is split between two of its own characters.")
    after = document.reordered([*range(index + 1), *range(index, len(document))])
    after.spans[index, 1] = start + len(first)
    after.spans[index + 1, 0] = end - len(second)
    if after.times and after.end_times:
        begins = after.times[index]
        ends = after.end_times[index]
        if begins is not None and ends is not None:
            share = (offset - start) / (end - start)
            middle = round(begins + share * (ends - begins), TIME_DECIMALS)
            after.end_times[index] = middle
            after.times[index + 1] = middle
    return after


def join(document: Document, index: int) -> Document:
    """Join a sentence to the next."""
    if index + 1 == len(document):
        raise SemisumError("There is no next sentence to join this one to.")
    if document.text[document.spans[index, 1] : document.spans[index + 1, 0]].strip():
        raise SemisumError("A heading or other text stands between these sentences.")
    if document.speakers and document.speakers[index] != document.speakers[index + 1]:
        raise SemisumError("These sentences have different speakers.")
    after = document.reordered([i for i in range(len(document)) if i != index + 1])
    after.spans[index, 1] = document.spans[index + 1, 1]
    if after.end_times and document.end_times:
        after.end_times[index] = document.end_times[index + 1]
    if after.reference and document.reference:
        after.reference[index] = max(document.reference[index : index + 2])
    if after.aspects and document.aspects:
        after.aspects[index] = sorted({*document.aspects[index], *document.aspects[index + 1]})
    if after.kinds and document.kinds and document.kinds[index + 1] == BODY:
        after.kinds[index] = BODY
    old = document.paragraphs
    after.paragraphs[after.paragraphs == old[index + 1]] = old[index]
    return after
