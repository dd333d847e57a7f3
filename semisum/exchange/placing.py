"""What a file's marks say of a document's sentences, and which marks are another task's."""

from collections import Counter, defaultdict
from typing import NamedTuple

from semisum.documents import Document, Skipped
from semisum.exchange.spans import Place, Placer
from semisum.readers.items import Mark, Marked, Reading
from semisum.readers.marks import SPAN_NAME

# The classes of the CoNLL and OntoNotes corpora, which most named-entity tasks take over.
_ENTITY_TYPES = """CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC LOCATION MISC MONEY NORP ORDINAL ORG
    ORGANIZATION PER PERCENT PERSON PRODUCT QUANTITY TIME WORK_OF_ART"""


class Placed(NamedTuple):
    """A record of a file, with the place of each of its marks in a document."""

    item: Marked
    document: Document
    readings: list[tuple[Reading, list[tuple[Mark, Place]]]]
    offered: set[int]  # the sentences that semisum had marked for the tool

    def doubt(self, reason: str) -> Skipped:
        return Skipped(f"{self.item.file} ({self.document.id})", reason)


def place(item: Marked, document: Document) -> Placed:
    if not any(reading.marks for reading in item.readings):
        return Placed(item, document, [(reading, []) for reading in item.readings], set())
    placer = Placer(item.document.text if item.document else document.text, document)
    readings = [
        (reading, [(mark, placer.place(mark, reading.utf16)) for mark in reading.marks])
        for reading in item.readings
    ]
    offered = {index for mark in item.offered for index in placer.place(mark, False).labeled}
    return Placed(item, document, readings, offered)


def without_other_tasks(records: list[Placed]) -> tuple[list[Placed], list[Skipped]]:
    """Named entities and the like are marked as spans too, but they choose no sentence."""
    by_file = defaultdict(list)
    for record in records:
        by_file[record.item.file].append(record)
    kept, doubts = [], []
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
    spans, fragments = Counter[str](), Counter[str]()
    for record in records:
        for _, marks in record.readings:
            for mark, place in marks:
                if mark.name is not None:
                    spans[mark.name] += 1
                    fragments[mark.name] += int(place.is_fragment)

    def marks_words(name: str) -> bool:
        if name.upper() == SPAN_NAME or fragments[name] <= spans[name] / 2:
            return False
        # One short span in a whole file tells nothing about the task. Then only its name can.
        return fragments.total() > 1 or name.upper() in _ENTITY_TYPES.split()

    others = sorted(filter(marks_words, spans))
    return sorted(spans.keys() - others), others


def _without(record: Placed, names: list[str], is_another_task: bool) -> Placed:
    """Whoever did another task has not read the document for this one."""
    readings = [
        (
            reading._replace(finished=False) if is_another_task else reading,
            [(mark, place) for mark, place in marks if mark.name not in names],
        )
        for reading, marks in record.readings
    ]
    return record._replace(readings=readings)
