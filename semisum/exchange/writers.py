"""A project's documents and labels, in a form that `add` reads back whole."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from semisum.corpus import Corpus
from semisum.documents import PER_SENTENCE, Action, Document
from semisum.errors import SemisumError
from semisum.exchange.spans import utf16_offsets
from semisum.readers.label_rows import FORMULA
from semisum.readers.marks import OWN

SPAN_NAME = "SUMMARY"
_COLUMNS = ("document", "index", "label", "annotator", "time", "text", "start", "end", "sentences")


class Label(NamedTuple):
    start: int
    end: int
    label: str
    annotator: str
    time: str


Labeled = list[tuple[Document, list[Label]]]
Record = dict[str, Any]


class Format(NamedTuple):
    title: str
    suffix: str
    write: Callable[[Labeled], str]


def export(format: str, corpus: Corpus, labels: Iterable[tuple[int, bool, Action]]) -> str:
    if format not in FORMATS:
        raise SemisumError(f"Labels are exported as {', '.join(FORMATS)}, not as {format!r}.")
    given = defaultdict(list)
    for row, label, action in labels:
        s, name = corpus.sentence(row), "in" if label else "out"
        given[s.document].append(Label(s.start, s.end, name, action.annotator, action.time))
    return FORMATS[format].write([(document, given[document.id]) for document in corpus.documents])


def _record(document: Document, labels: list[Label]) -> Record:
    """The corpus format. What only semisum understands is under one key, which tools pass on."""
    bounds = zip(document.spans.tolist(), document.paragraphs.tolist(), strict=True)
    own: Record = {
        "id": document.id,
        "sentences": [[*span, paragraph] for span, paragraph in bounds],
    }
    own |= _present(document, "headings", *PER_SENTENCE)
    own["labels"] = [label._asdict() for label in labels]
    return _present(document, "id", "title", "group", "summaries", "text") | {OWN: own}


def _present(document: Document, *names: str) -> Record:
    return {name: value for name in names if (value := getattr(document, name))}


def _picks(labels: list[Label]) -> dict[str, list[tuple[int, int]]]:
    """The spans that each annotator put in. To the other tools, any span means "in"."""
    picks = defaultdict(list)
    for label in sorted(labels):
        if label.label == "in":
            picks[label.annotator].append((label.start, label.end))
    return picks


def _doccano(document: Document, labels: list[Label]) -> Iterator[Record]:
    spans = sorted({span for spans in _picks(labels).values() for span in spans})
    units = utf16_offsets(document.text)
    named = [[int(units[start]), int(units[end]), SPAN_NAME] for start, end in spans]
    yield _record(document, labels) | {"label": named}


def _prodigy(document: Document, labels: list[Label]) -> Iterator[Record]:
    record, picks = _record(document, labels), _picks(labels)
    if not picks:
        yield record | {"spans": []}
    for annotator, spans in picks.items():
        named = [{"start": start, "end": end, "label": SPAN_NAME} for start, end in spans]
        yield record | {"spans": named, "answer": "accept", "_annotator_id": annotator}


def _label_studio(labeled: Labeled) -> str:
    def result(text: str, start: int, end: int) -> Record:
        value = {"start": start, "end": end, "text": text[start:end], "labels": [SPAN_NAME]}
        names = {"from_name": "label", "to_name": "text", "type": "labels"}
        return {"id": f"{OWN}-{start}", **names, "value": value}

    def task(document: Document, labels: list[Label]) -> Record:
        # No "completed_by": Label Studio may refuse a name that is not one of its users.
        results = ([result(document.text, *s) for s in spans] for spans in _picks(labels).values())
        return {"data": _record(document, labels), "annotations": [{"result": r} for r in results]}

    return "[\n" + ",\n".join(json.dumps(task(*pair)) for pair in labeled) + "\n]\n"


def _lines(
    records: Callable[[Document, list[Label]], Iterable[Record]],
) -> Callable[[Labeled], str]:
    return lambda labeled: "".join(json.dumps(r) + "\n" for pair in labeled for r in records(*pair))


def _csv(labeled: Labeled) -> str:
    output = io.StringIO()
    output.write("\ufeff")  # without it, Excel does not read UTF-8
    writer = csv.writer(output)
    writer.writerow(_COLUMNS)
    for document, labels in labeled:
        given = defaultdict(list)
        for label in labels:
            given[label.start, label.end].append(label[2:])
        for index, start, end in _stretches(document):
            for answer in given.get((start, end), [("", "", "")]):
                text = document.text[start:end]
                row = map(str, (document.id, index, *answer, text, start, end, len(document)))
                writer.writerow("'" + cell if FORMULA.match(cell) else cell for cell in row)
    return output.getvalue()


def _stretches(document: Document) -> Iterator[tuple[int | str, int, int]]:
    """The sentences with their indexes, and the headings and code between them with none."""
    position, size = 0, len(document.text)
    for index, (start, end) in enumerate([*document.spans.tolist(), (size, size)]):
        gap = document.text[position:start]
        if gap.strip():
            yield "", start - len(gap.lstrip()), position + len(gap.rstrip())
        if index < len(document):
            yield index, start, end
        position = end


FORMATS = {
    "jsonl": Format("JSON Lines", ".jsonl", _lines(lambda *pair: [_record(*pair)])),
    "csv": Format("CSV", ".csv", _csv),
    "doccano": Format("doccano", ".jsonl", _lines(_doccano)),
    "label-studio": Format("Label Studio", ".json", _label_studio),
    "prodigy": Format("Prodigy", ".jsonl", _lines(_prodigy)),
}
