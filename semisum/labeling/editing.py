"""A document with one sentence boundary more, or one fewer."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from semisum.core.documents import PER_SENTENCE, Document
from semisum.core.errors import SemisumError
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
    order = [*range(index + 1), *range(index, len(document))]
    spans = document.spans[order]
    columns = _reordered(document, order)
    spans[index, 1] = start + len(first)
    spans[index + 1, 0] = end - len(second)
    if document.times and document.end_times:
        begins = document.times[index]
        ends = document.end_times[index]
        if begins is not None and ends is not None:
            share = (offset - start) / (end - start)
            middle = round(begins + share * (ends - begins), TIME_DECIMALS)
            columns["end_times"][index] = middle
            columns["times"][index + 1] = middle
    return replace(document, spans=spans, paragraphs=document.paragraphs[order], **columns)


def join(document: Document, index: int) -> Document:
    """Join a sentence to the next."""
    if index + 1 == len(document):
        raise SemisumError("There is no next sentence to join this one to.")
    if document.text[document.spans[index, 1] : document.spans[index + 1, 0]].strip():
        raise SemisumError("A heading or other text stands between these sentences.")
    if document.speakers and document.speakers[index] != document.speakers[index + 1]:
        raise SemisumError("These sentences have different speakers.")
    order = [i for i in range(len(document)) if i != index + 1]
    spans = document.spans[order]
    columns = _reordered(document, order)
    spans[index, 1] = document.spans[index + 1, 1]
    if document.end_times:
        columns["end_times"][index] = document.end_times[index + 1]
    if document.reference:
        columns["reference"][index] = max(document.reference[index], document.reference[index + 1])
    old = document.paragraphs
    paragraphs = np.where(old == old[index + 1], old[index], old)[order]
    return replace(document, spans=spans, paragraphs=paragraphs, **columns)


def _reordered(document: Document, order: list[int]) -> dict[str, Any]:
    columns = document.fields(*PER_SENTENCE)
    return {name: [column[i] for i in order] for name, column in columns.items()}
