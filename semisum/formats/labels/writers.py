"""A project's documents and labels, in a form that `add` reads back whole."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from semisum.core.corpus import Corpus
from semisum.core.documents import PER_SENTENCE, Document, Sentence
from semisum.core.errors import SemisumError
from semisum.core.labels import ANSWER_NAMES, IN, Label
from semisum.formats.cells import escape_formula
from semisum.formats.labels.marks import OWN, SPAN_NAME, Asked
from semisum.formats.labels.names import name_of
from semisum.formats.labels.spans import utf16_offsets
from semisum.text.cleaning import without_spaces

_DOCUMENT_KEYS = ("id", "title", "group", "summaries", "text")
_ANSWER_COLUMNS = ("label", "annotator", "time")
_NO_ANSWER = ("", "", "")
_TEXT_COLUMNS = ("text", "start", "end", "sentences")
_COLUMNS = (
    "document",
    "index",
    *_ANSWER_COLUMNS,
    *_TEXT_COLUMNS,
    "final",
    "question",
    "question_id",
)


class QuestionLabels(NamedTuple):
    asked: Asked
    labels: list[Label]  # each annotator's
    final: list[Label]  # those that train


class Labeled(NamedTuple):
    document: Document
    questions: list[QuestionLabels]  # with this document's labels

    @property
    def picks(self) -> list[tuple[Label, str]]:
        """With their spans' names. The other tools get no more: to them any span means "in"."""
        return [
            (label, _span_name(question.asked))
            for question in self.questions
            for label in question.final
            if label.answer == IN
        ]


Record = dict[str, Any]


class LabelFormat(NamedTuple):
    title: str
    suffix: str
    write: Callable[[list[Labeled]], str]


def write_labels(format: str, corpus: Corpus, questions: list[QuestionLabels]) -> str:
    if format not in LABEL_FORMATS:
        known = ", ".join(LABEL_FORMATS)
        raise SemisumError(f"Labels are exported as {known}, not as {format!r}.")
    documents = {document.id: Labeled(document, []) for document in corpus.documents}
    for asked, labels, final in questions:
        given = _by_document(labels)
        decided = _by_document(final)
        for id, labeled in documents.items():
            labeled.questions.append(QuestionLabels(asked, given[id], decided[id]))
    return LABEL_FORMATS[format].write(list(documents.values()))


def _by_document(labels: list[Label]) -> dict[str, list[Label]]:
    grouped = defaultdict(list)
    for label in labels:
        grouped[label.sentence.document].append(label)
    return grouped


def _record(labeled: Labeled) -> Record:
    """The corpus format. What only semisum understands is under one key, which tools pass on."""
    document = labeled.document
    bounds = zip(document.spans.tolist(), document.paragraphs.tolist(), strict=True)
    own: Record = {
        "id": document.id,
        "visible": len(without_spaces(document.text)),  # characters, to notice a changed text by
        "sentences": [[*span, paragraph] for span, paragraph in bounds],
    }
    own |= document.fields("headings", *PER_SENTENCE)
    own |= {"questions": [], "labels": [], "final": []}
    for asked, labels, final in labeled.questions:
        question = {"question": asked.name}
        own["questions"].append(asked._asdict())
        own["labels"] += [_span(label) | _source(label) | question for label in labels]
        own["final"] += [_span(label) | question for label in final]
    return document.fields(*_DOCUMENT_KEYS) | {OWN: own}


def _span(label: Label) -> Record:
    sentence = label.sentence
    return {"start": sentence.start, "end": sentence.end, "label": ANSWER_NAMES[label.answer]}


def _span_name(asked: Asked) -> str:
    return SPAN_NAME if asked.name.upper() == SPAN_NAME else asked.name


def _source(label: Label) -> Record:
    return {"annotator": name_of(label.voter), "time": label.time}


def _doccano(labeled: Labeled) -> Record:
    units = utf16_offsets(labeled.document.text)
    picked = [(pick.sentence, name) for pick, name in labeled.picks]
    spans = [[int(units[s.start]), int(units[s.end]), name] for s, name in picked]
    # doccano reads a file as a table, and imports nothing if one record lacks a key of another.
    return dict.fromkeys(_DOCUMENT_KEYS) | _record(labeled) | {"label": spans}


def _prodigy(labeled: Labeled) -> Record:
    spans = [_span(pick) | {"label": name} for pick, name in labeled.picks]
    record = _record(labeled) | {"spans": spans}
    if spans:
        record["answer"] = "accept"
    annotators = {name_of(pick.voter) for pick, _ in labeled.picks}
    if len(annotators) == 1:
        record["_annotator_id"] = annotators.pop()
    return record


def _label_studio(documents: list[Labeled]) -> str:
    def result(number: int, s: Sentence, name: str) -> Record:
        value = {"start": s.start, "end": s.end, "text": s.text, "labels": [name]}
        names = {"from_name": "label", "to_name": "text", "type": "labels"}
        return {"id": f"{OWN}-{number}", **names, "value": value}

    def task(labeled: Labeled) -> Record:
        # No "completed_by": Label Studio may refuse a name that is not one of its users.
        results = [result(n, pick.sentence, name) for n, (pick, name) in enumerate(labeled.picks)]
        return {"data": _record(labeled), "annotations": [{"result": results}] if results else []}

    return "[\n" + ",\n".join(json.dumps(task(labeled)) for labeled in documents) + "\n]\n"


def _lines(record: Callable[[Labeled], Record]) -> Callable[[list[Labeled]], str]:
    return lambda documents: "".join(json.dumps(record(labeled)) + "\n" for labeled in documents)


def _csv(documents: list[Labeled]) -> str:
    output = io.StringIO()
    output.write("\ufeff")  # without it, Excel does not read UTF-8
    writer = csv.writer(output)
    writer.writerow(_COLUMNS)
    for labeled in documents:
        for row in _rows(labeled):
            writer.writerow(escape_formula(str(cell)) for cell in row)
    return output.getvalue()


def _rows(labeled: Labeled) -> Iterator[tuple[object, ...]]:
    """One for each answer, and for a stretch of text that has none to a question."""
    document = labeled.document
    answers = [(question.asked, *_by_index(question)) for question in labeled.questions]
    for index, start, end in _stretches(document):
        about = document.text[start:end], start, end, len(document)
        if index is None:
            yield document.id, "", *_NO_ANSWER, *about, "", "", ""
            continue
        for asked, given, final in answers:
            question = asked.name, f"{asked.id} {asked.name}"
            for cells in given.get(index, [_NO_ANSWER]):
                yield document.id, index, *cells, *about, final.get(index, ""), *question


def _by_index(
    question: QuestionLabels,
) -> tuple[dict[int, list[tuple[str, str, str]]], dict[int, str]]:
    """The cells of each sentence's answers, and its final label."""
    given = defaultdict(list)
    for sentence, answer, voter, time in question.labels:
        given[sentence.index].append((ANSWER_NAMES[answer], name_of(voter), time))
    final = {label.sentence.index: ANSWER_NAMES[label.answer] for label in question.final}
    return given, final


def _stretches(document: Document) -> Iterator[tuple[int | None, int, int]]:
    """The sentences with their indexes, and the headings and code between them with none."""
    position = 0
    size = len(document.text)
    for index, (start, end) in enumerate([*document.spans.tolist(), (size, size)]):
        gap = document.text[position:start]
        if gap.strip():
            yield None, start - len(gap.lstrip()), position + len(gap.rstrip())
        if index < len(document):
            yield index, start, end
        position = end


LABEL_FORMATS = {
    "jsonl": LabelFormat("JSON Lines", ".jsonl", _lines(_record)),
    "csv": LabelFormat("CSV", ".csv", _csv),
    "doccano": LabelFormat("doccano", ".jsonl", _lines(_doccano)),
    "label-studio": LabelFormat("Label Studio", ".json", _label_studio),
    "prodigy": LabelFormat("Prodigy", ".jsonl", _lines(_prodigy)),
}
