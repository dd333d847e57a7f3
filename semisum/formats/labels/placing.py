"""What a file's marks say of a document's sentences, and which marks are another task's."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from semisum.core.documents import Document
from semisum.formats.import_report import Skipped
from semisum.formats.labels.marks import Annotation, Form, Mark, Marked
from semisum.formats.labels.spans import Place, SpanAligner, Unit

# The classes of the CoNLL and OntoNotes corpora, which most named-entity tasks take over.
_ENTITY_TYPES = """CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC LOCATION MISC MONEY NORP ORDINAL ORG
    ORGANIZATION PER PERCENT PERSON PRODUCT QUANTITY TIME WORK_OF_ART"""

_USUAL_UNITS = (Unit.CODE_POINTS, Unit.UTF16)
_DOCCANO_UNITS = (Unit.UTF16, Unit.CODE_POINTS, Unit.GRAPHEMES)  # the last is a project's option

PlacedMarks = list[tuple[Mark, Place]]


class Placed(NamedTuple):
    """A record of a file, with the place of each of its marks in a document."""

    item: Marked
    document: Document
    annotations: list[tuple[Annotation, PlacedMarks]]
    offered: PlacedMarks  # the spans that semisum had marked for the tool

    @property
    def is_from_tool(self) -> bool:
        return any(not annotation.is_exported for annotation, _ in self.annotations)

    def spans(self) -> list[Mark]:
        """The marks that come from a tool, and not from semisum's own record."""
        return [mark for mark, _ in self.placed_spans()]

    def placed_spans(self) -> PlacedMarks:
        return [
            placed
            for annotation, marks in self.annotations
            if not annotation.is_exported
            for placed in marks
        ]

    def offered_sentences(self) -> set[int]:
        return {index for _, place in self.offered for index in place.labeled}

    def doubt(self, reason: str) -> Skipped:
        return Skipped(f"{self.item.file} ({self.document.id})", reason)


def place(item: Marked, document: Document) -> Placed:
    if not any(annotation.marks for annotation in item.annotations):
        return Placed(item, document, [(annotation, []) for annotation in item.annotations], [])
    aligner = SpanAligner(item.document.text if item.document else document.text, document)
    annotations = [
        (annotation, _place_marks(aligner, annotation, item.offered))
        for annotation in item.annotations
    ]
    offered = [(mark, aligner.place(mark, _USUAL_UNITS)) for mark in item.offered]
    return Placed(item, document, annotations, offered)


def _place_marks(
    aligner: SpanAligner, annotation: Annotation, offered: Sequence[Mark]
) -> PlacedMarks:
    if annotation.form is not Form.DOCCANO:
        return [(mark, aligner.place(mark, _USUAL_UNITS)) for mark in annotation.marks]
    # semisum's spans stay in UTF-16 units, whatever the editor counts in.
    exported = set(aligner.in_utf16(offered))
    drawn = [mark for mark in annotation.marks if (mark.start, mark.end) not in exported]
    drawn_units = aligner.by_fit(_DOCCANO_UNITS, drawn)
    placed = []
    for mark in annotation.marks:
        units = _DOCCANO_UNITS if (mark.start, mark.end) in exported else drawn_units
        placed.append((mark, aligner.place(mark, units)))
    return placed


def by_file(records: list[Placed]) -> dict[str, list[Placed]]:
    grouped = defaultdict(list)
    for record in records:
        grouped[record.item.file].append(record)
    return grouped


def without_other_tasks(
    records: list[Placed], is_question: Callable[[str], bool]
) -> tuple[list[Placed], list[Skipped]]:
    """Named entities and the like are marked as spans too, but they choose no sentence."""
    kept = []
    doubts = []
    for file, own in by_file(records).items():
        wanted, others = _span_names(own, is_question)
        if others:
            reason = (
                f"its spans named {', '.join(others)} mark words, not sentences, and are left out; "
                'if they mean "in", name them after a question'
            )
            doubts.append(Skipped(file, reason))
        is_another_task = bool(others and not wanted)
        kept += [_without(record, others, is_another_task) for record in own]
    return kept, doubts


def _span_names(
    records: list[Placed], is_question: Callable[[str], bool]
) -> tuple[list[str], list[str]]:
    """The names that choose sentences, and those that mostly mark a few words."""
    spans = Counter[str]()
    fragments = Counter[str]()
    for record in records:
        for mark, place in record.placed_spans():
            spans[mark.name] += 1
            fragments[mark.name] += place.is_fragment

    def marks_words(name: str) -> bool:
        if is_question(name) or fragments[name] <= spans[name] / 2:
            return False
        # One short span in a whole file tells nothing about the task. Then only its name can.
        return fragments.total() > 1 or name.upper() in _ENTITY_TYPES.split()

    others = sorted(filter(marks_words, spans))
    return sorted(spans.keys() - others), others


def _without(record: Placed, names: list[str], is_another_task: bool) -> Placed:
    """Whoever did another task has not read the document for this one."""
    annotations = [
        (
            annotation._replace(finished=False) if is_another_task else annotation,
            [
                (mark, place)
                for mark, place in marks
                if annotation.is_exported or mark.name not in names
            ],
        )
        for annotation, marks in record.annotations
    ]
    return record._replace(annotations=annotations)
