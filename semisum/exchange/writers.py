"""A project's documents and labels, in a form that `add` reads back whole."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from semisum.answers import Vote
from semisum.arrays import IN
from semisum.corpus import Corpus
from semisum.documents import PER_SENTENCE, Document
from semisum.errors import SemisumError
from semisum.exchange.spans import utf16_offsets
from semisum.readers.label_rows import FORMULA
from semisum.readers.marks import OWN, SPAN_NAME

_ANSWER_COLUMNS = ("label", "annotator", "time")
_COLUMNS = ("document", "index", *_ANSWER_COLUMNS, "text", "start", "end", "sentences", "final")


class Label(NamedTuple):
    start: int
    end: int
    label: str
    annotator: str
    time: str


class Labeled(NamedTuple):
    document: Document
    labels: list[Label]  # each annotator's
    final: list[Label]  # those that train

    @property
    def picks(self) -> list[Label]:
        """All that the other tools are given, because to them any span means "in"."""
        return [label for label in self.final if label.label == "in"]


Votes = Iterable[tuple[int, Vote]]  # with their rows
Record = dict[str, Any]


class Format(NamedTuple):
    title: str
    suffix: str
    write: Callable[[list[Labeled]], str]


def export(format: str, corpus: Corpus, labels: Votes, final: Votes) -> str:
    if format not in FORMATS:
        raise SemisumError(f"Labels are exported as {', '.join(FORMATS)}, not as {format!r}.")
    given, decided = _by_document(corpus, labels), _by_document(corpus, final)
    return FORMATS[format].write([Labeled(d, given[d.id], decided[d.id]) for d in corpus.documents])


def _by_document(corpus: Corpus, votes: Votes) -> dict[str, list[Label]]:
    labels = defaultdict(list)
    for row, vote in votes:
        s, action = corpus.sentence(row), vote.action
        word = "in" if vote.answer == IN else "out"
        labels[s.document].append(Label(s.start, s.end, word, action.voice.name, action.time))
    return labels


def _record(labeled: Labeled) -> Record:
    """The corpus format. What only semisum understands is under one key, which tools pass on."""
    document = labeled.document
    bounds = zip(document.spans.tolist(), document.paragraphs.tolist(), strict=True)
    own: Record = {
        "id": document.id,
        "sentences": [[*span, paragraph] for span, paragraph in bounds],
    }
    own |= _present(document, "headings", *PER_SENTENCE)
    own["labels"] = [label._asdict() for label in labeled.labels]
    own["final"] = [{"start": f.start, "end": f.end, "label": f.label} for f in labeled.final]
    return _present(document, "id", "title", "group", "summaries", "text") | {OWN: own}


def _present(document: Document, *names: str) -> Record:
    return {name: value for name in names if (value := getattr(document, name))}


def _doccano(labeled: Labeled) -> Record:
    units = utf16_offsets(labeled.document.text)
    spans = [[int(units[pick.start]), int(units[pick.end]), SPAN_NAME] for pick in labeled.picks]
    return _record(labeled) | {"label": spans}


def _prodigy(labeled: Labeled) -> Record:
    spans = [{"start": pick.start, "end": pick.end, "label": SPAN_NAME} for pick in labeled.picks]
    record = _record(labeled) | {"spans": spans}
    if spans:
        record["answer"] = "accept"
    annotators = {pick.annotator for pick in labeled.picks}
    if len(annotators) == 1:
        record["_annotator_id"] = annotators.pop()
    return record


def _label_studio(documents: list[Labeled]) -> str:
    def result(text: str, start: int, end: int) -> Record:
        value = {"start": start, "end": end, "text": text[start:end], "labels": [SPAN_NAME]}
        names = {"from_name": "label", "to_name": "text", "type": "labels"}
        return {"id": f"{OWN}-{start}", **names, "value": value}

    def task(labeled: Labeled) -> Record:
        # No "completed_by": Label Studio may refuse a name that is not one of its users.
        results = [result(labeled.document.text, pick.start, pick.end) for pick in labeled.picks]
        return {"data": _record(labeled), "annotations": [{"result": results}] if results else []}

    return "[\n" + ",\n".join(json.dumps(task(labeled)) for labeled in documents) + "\n]\n"


def _lines(record: Callable[[Labeled], Record]) -> Callable[[list[Labeled]], str]:
    return lambda documents: "".join(json.dumps(record(labeled)) + "\n" for labeled in documents)


def _csv(documents: list[Labeled]) -> str:
    output = io.StringIO()
    output.write("\ufeff")  # without it, Excel does not read UTF-8
    writer = csv.writer(output)
    writer.writerow(_COLUMNS)
    for document, labels, final in documents:
        decided = {(label.start, label.end): label.label for label in final}
        given = defaultdict(list)
        for label in labels:
            given[label.start, label.end].append((label.label, label.annotator, label.time))
        for index, start, end in _stretches(document):
            about = document.text[start:end], start, end, len(document)
            for answer in given.get((start, end), [("", "", "")]):
                row = map(str, (document.id, index, *answer, *about, decided.get((start, end), "")))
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
    "jsonl": Format("JSON Lines", ".jsonl", _lines(_record)),
    "csv": Format("CSV", ".csv", _csv),
    "doccano": Format("doccano", ".jsonl", _lines(_doccano)),
    "label-studio": Format("Label Studio", ".json", _label_studio),
    "prodigy": Format("Prodigy", ".jsonl", _lines(_prodigy)),
}
