"""semisum's own table of labels: a row for each sentence and annotator. See docs/labels.md."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from semisum.documents import Document, Skipped
from semisum.errors import SemisumError
from semisum.readers import columns, marks
from semisum.readers.items import Marked

# A spreadsheet would run a cell that starts like this, so it is written after an apostrophe.
FORMULA = re.compile(r"'*\s*[=+\-@]")
_LONGEST_GAP = 10_000  # of white space between two rows


def fits(header: list[str]) -> bool:
    return {"document", "label", "text", "start", "end"} <= set(map(columns.key, header))


def read(name: str, records: dict[str, dict[str, str]]) -> Iterator[Marked | Skipped]:
    documents = defaultdict(list)
    for place, record in records.items():
        row = {columns.key(column): _unguarded(cell) for column, cell in record.items()}
        try:
            mark = marks.answer(row | {"label": row["label"].strip() or "in"})
            if not row["label"].strip():
                mark = mark._replace(label=None)
            documents[row["document"]].append((mark, row))
        except SemisumError as error:
            yield Skipped(f"{name}, {place}", str(error))
    for id, rows in documents.items():
        # A row with a time and no label has had its label deleted.
        answered = ((mark, row) for mark, row in rows if mark.label is not None or mark.time)
        given = [(row.get("annotator", ""), mark) for mark, row in answered]
        document = _rebuild(id, {mark.start: row for mark, row in rows})
        yield Marked(name, id, document, marks.by_annotator(given), [])


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _rebuild(id: str, rows: dict[int, dict[str, str]]) -> Document | None:
    """The document with each row at its offset, unless some of its sentences are missing."""
    pieces, spans, length = [], [], 0
    for start, row in sorted(rows.items()):
        if not 0 <= (gap := start - length) <= _LONGEST_GAP:
            return None
        length = start + len(row["text"])
        pieces += [" " if gap == 1 else "\n" * gap, row["text"]]
        if row.get("index", "").strip():
            spans.append([start, length])
    counts = {row.get("sentences", "").strip().removesuffix(".0") for row in rows.values()}
    if not spans or counts != {str(len(spans))}:
        return None
    text = "".join(pieces)
    paragraphs = np.cumsum([0, *(after[0] - before[1] > 1 for before, after in pairwise(spans))])
    title = text[: spans[0][0]].strip().partition("\n")[0]
    return Document(id, text, np.array(spans), paragraphs, title)
