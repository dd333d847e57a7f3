"""semisum's own table of labels: a row for each sentence, question and annotator."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.cells import column_key, unescape_formula
from semisum.formats.import_report import Skipped
from semisum.formats.labels.marks import BEFORE_QUESTIONS, OWN, Asked, Marked
from semisum.formats.labels.records import by_annotator, own_mark

_LONGEST_GAP = 10_000  # of white space between two rows


def holds_labels(header: list[str]) -> bool:
    is_own = {"document", "label", "text", "start", "end"} <= set(map(column_key, header))
    return is_own or _is_from_label_studio(header)


def _is_from_label_studio(header: Iterable[str]) -> bool:
    """Whether it is an export of semisum's that has come back as a table."""
    return {"annotationid", OWN} <= set(map(column_key, header))


def read_label_rows(name: str, records: dict[str, dict[str, str]]) -> Iterator[Marked | Skipped]:
    if _is_from_label_studio(next(iter(records.values()), {})):
        yield Skipped(name, "Label Studio's tables are not read; export from it as JSON")
        return
    documents = defaultdict(list)
    listed: dict[Asked, None] = {}
    for place, record in records.items():
        row = {column_key(column): unescape_formula(cell) for column, cell in record.items()}
        if asked := _asked(row):
            listed[asked] = None
            row["question"] = row.get("question", "").strip() or asked.name
        try:
            mark = own_mark(row | {"label": row["label"].strip() or "in"})
            if not row["label"].strip():
                mark = mark._replace(label=None)
            documents[row["document"]].append((mark, row))
        except SemisumError as error:
            yield Skipped(f"{name}, {place}", str(error))
    questions = list(listed) or BEFORE_QUESTIONS
    for id, rows in documents.items():
        # A row with a time and no label has had its label deleted.
        answered = ((mark, row) for mark, row in rows if mark.label is not None or mark.time)
        given = [(row.get("annotator", ""), mark) for mark, row in answered]
        document = _rebuild(id, {mark.start: row for mark, row in rows})
        yield Marked(name, id, document, by_annotator(given), [], questions=questions)


def _asked(row: dict[str, str]) -> Asked | None:
    """The id is followed by the name that it was exported with, in case someone types another."""
    id, _, exported_name = row.get("questionid", "").strip().partition(" ")
    if exported_name:
        return Asked(exported_name, id)
    name = row.get("question", "").strip()
    return Asked(name) if name else None


def _rebuild(id: str, rows: dict[int, dict[str, str]]) -> Document | None:
    """The document with each row at its offset, unless some of its sentences are missing."""
    pieces = []
    spans = []
    length = 0
    for start, row in sorted(rows.items()):
        gap = start - length
        if not 0 <= gap <= _LONGEST_GAP:
            return None
        length = start + len(row["text"])
        pieces += [" " if gap == 1 else "\n" * gap, row["text"]]
        if row.get("index", "").strip():
            spans.append([start, length])
    counts = {row.get("sentences", "").strip().removesuffix(".0") for row in rows.values()}
    if not spans or counts != {str(len(spans))}:
        return None
    text = "".join(pieces)
    opens_paragraph = [start - end > 1 for (_, end), (start, _) in pairwise(spans)]
    paragraphs = np.cumsum([0, *opens_paragraph])
    first_start, _ = spans[0]
    title, _, _ = text[:first_start].strip().partition("\n")
    return Document(id, text, np.array(spans), paragraphs, title)
