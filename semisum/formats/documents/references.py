"""Reference summaries from files that are named like their documents."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from semisum.core.documents import Document
from semisum.formats.documents.items import Item
from semisum.formats.import_report import Skipped
from semisum.formats.labels.marks import Marked


def attach(items: Iterable[Item], references: Iterable[Item]) -> Iterator[Item]:
    """`q3.txt` is a summary of `q3.pdf`, or of the row with the id `q3`."""
    summaries = defaultdict(list)
    for reference in references:
        if isinstance(reference, Document):
            summaries[_stem(reference.id)].append(reference)
        elif isinstance(reference, Skipped):
            yield reference._replace(source=f"reference {reference.source}")
    used = set()

    def completed(document: Document) -> Document:
        alike = summaries.get(document.id.lower()) or summaries.get(_stem(document.id), [])
        own = [summary for summary in alike if summary.id == document.id] or alike
        used.update(own)
        texts = [*(document.summaries or []), *(summary.text.strip() for summary in own)]
        return replace(document, summaries=texts or None)

    for item in items:
        if isinstance(item, Marked) and item.document:
            yield item._replace(document=completed(item.document))
        else:
            yield completed(item) if isinstance(item, Document) else item
    for alike in summaries.values():
        for unused in (summary for summary in alike if summary not in used):
            yield Skipped(f"reference {unused.id}", "no document in this import has its name")


def _stem(name: str) -> str:
    return re.sub(r"\.[a-z]+$", "", name.lower())
