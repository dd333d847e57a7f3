"""Reference summaries from files that are named like their documents."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Completion, Item
from semisum.formats.import_report import Skipped
from semisum.formats.labels.marks import Marked


def attach(
    items: Iterable[Item], references: Iterable[Item], known: Iterable[Document]
) -> Iterator[Item]:
    """`q3.txt` is a summary of `q3.pdf`, or of the row with the id `q3`."""
    summaries = defaultdict(list)
    for reference in references:
        if isinstance(reference, Document):
            summaries[_stem(reference.id)].append(reference)
        elif isinstance(reference, Skipped):
            yield reference._replace(source=f"reference {reference.source}")
    used = set()

    def of(document: Document) -> list[Document]:
        alike = summaries.get(document.id.lower()) or summaries.get(_stem(document.id), [])
        return [summary for summary in alike if summary.id == document.id] or alike

    def completed(document: Document) -> Document:
        own = of(document)
        used.update(own)
        texts = [*(document.summaries or []), *(summary.text.strip() for summary in own)]
        return replace(document, summaries=texts or None)

    for item in items:
        if isinstance(item, Marked) and item.document:
            yield item._replace(document=completed(item.document))
        else:
            yield completed(item) if isinstance(item, Document) else item
    with_new_ones = frozenset(used)
    for document in known:
        if own := [summary for summary in of(document) if summary not in with_new_ones]:
            used.update(own)
            yield Completion(document.id, [summary.text.strip() for summary in own])
    for alike in summaries.values():
        for unused in (summary for summary in alike if summary not in used):
            yield Skipped(f"reference {unused.id}", "no document has its name")


def without_references(files: Sequence[File], references: Sequence[File]) -> list[File]:
    """The summaries' folder may lie inside the documents'."""
    by_name = defaultdict(list)
    for reference in references:
        by_name[Path(reference.origin).name, reference.size].append(reference)
    return [
        file
        for file in files
        if not any(_are_one(file, other) for other in by_name[Path(file.origin).name, file.size])
    ]


def _are_one(file: File, reference: File) -> bool:
    """An upload's path starts at the folder that was chosen."""
    is_inner_upload = file.origin.endswith(f"/{reference.origin}")
    if not is_inner_upload and Path(file.origin).resolve() != Path(reference.origin).resolve():
        return False
    with suppress(SemisumError, OSError):
        return file.data() == reference.data()
    return True


def _stem(name: str) -> str:
    return re.sub(r"\.[a-z]+$", "", name.lower())
