"""What a file's marks say of a document's sentences, and which marks are another task's."""

from collections import Counter, defaultdict
from typing import NamedTuple

from semisum.core.documents import Document
from semisum.formats.import_report import Skipped
from semisum.formats.labels.marks import SPAN_NAME, Annotation, Mark, Marked
from semisum.formats.labels.spans import Place, SpanAligner

# The classes of the CoNLL and OntoNotes corpora, which most named-entity tasks take over.
_ENTITY_TYPES = """CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC LOCATION MISC MONEY NORP ORDINAL ORG
    ORGANIZATION PER PERCENT PERSON PRODUCT QUANTITY TIME WORK_OF_ART"""


class Placed(NamedTuple):
    """A record of a file, with the place of each of its marks in a document."""

    item: Marked
    document: Document
    annotations: list[tuple[Annotation, list[tuple[Mark, Place]]]]
    offered: set[int]  # the sentences that semisum had marked for the tool

    def doubt(self, reason: str) -> Skipped:
        return Skipped(f"{self.item.file} ({self.document.id})", reason)


def place(item: Marked, document: Document) -> Placed:
    if not any(annotation.marks for annotation in item.annotations):
        return Placed(item, document, [(annotation, []) for annotation in item.annotations], set())
    aligner = SpanAligner(item.document.text if item.document else document.text, document)
    annotations = [
        (annotation, [(mark, aligner.place(mark, annotation.utf16)) for mark in annotation.marks])
        for annotation in item.annotations
    ]
    offered = {index for mark in item.offered for index in aligner.place(mark, False).labeled}
    return Placed(item, document, annotations, offered)


def without_other_tasks(records: list[Placed]) -> tuple[list[Placed], list[Skipped]]:
    """Named entities and the like are marked as spans too, but they choose no sentence."""
    by_file = defaultdict(list)
    for record in records:
        by_file[record.item.file].append(record)
    kept = []
    doubts = []
    for file, own in by_file.items():
        wanted, others = _span_names(own)
        if others:
            reason = (
                f"its spans named {', '.join(others)} mark words, not sentences, and are left out; "
                f'if they mean "in", name them {SPAN_NAME}'
            )
            doubts.append(Skipped(file, reason))
        if len(wanted) > 1:
            reason = f'its spans have several names ({", ".join(wanted)}); all count as "in"'
            doubts.append(Skipped(file, reason))
        is_another_task = bool(others and not wanted)
        kept += [_without(record, others, is_another_task) for record in own]
    return kept, doubts


def _span_names(records: list[Placed]) -> tuple[list[str], list[str]]:
    """The names that choose sentences, and those that mostly mark a few words."""
    spans = Counter[str]()
    fragments = Counter[str]()
    for record in records:
        for _, marks in record.annotations:
            for mark, place in marks:
                if mark.name is not None:
                    spans[mark.name] += 1
                    if place.is_fragment:
                        fragments[mark.name] += 1

    def marks_words(name: str) -> bool:
        if name.upper() == SPAN_NAME or fragments[name] <= spans[name] / 2:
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
            [(mark, place) for mark, place in marks if mark.name not in names],
        )
        for annotation, marks in record.annotations
    ]
    return record._replace(annotations=annotations)
