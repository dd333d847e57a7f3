"""An export that returns from a tool: what people did to its spans, and what the tool did."""

from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import PurePosixPath

from semisum.core.names import identity
from semisum.formats.import_report import Skipped
from semisum.formats.labels.marks import SPAN_NAME, Annotation, Form
from semisum.formats.labels.placing import Placed, PlacedMarks

# The share of the exported spans which shows that a user was given them.
_LIKELY = 0.5  # if nobody else has more
_CERTAIN = 0.9  # people who work apart seldom agree so well

_NOT_IN_EVERY_FILE = (
    "exported spans are missing, but their labels are kept, since not every user's file has this "
    "document; to bring deletions back, export all documents, and add one export at a time"
)
_OVERLAPS_DROPPED = (
    "no sentence has kept two spans, as when doccano does not allow overlapping spans, "
    "so the labels of the missing second spans are kept"
)

Pick = tuple[str, int]  # a span's name, and a sentence that it labels


def interpret(records: list[Placed], skipped: list[Skipped]) -> tuple[list[Placed], list[Skipped]]:
    """The records, with nothing of the tool's doing that would pass for someone's work."""
    partial = _not_in_every_file(records, skipped)
    recipients = _Recipients(records, partial)
    records = [recipients.noted_in(record) for record in records]
    records, overlap_doubts = _with_overlaps(records)
    records = [_with_unopened_noted(record) for record in records]
    records, deletion_doubts = _without_deletions(records, partial)
    return records, overlap_doubts + deletion_doubts


def _picks(marks: PlacedMarks) -> set[Pick]:
    return {
        (identity(mark.name or SPAN_NAME), index)
        for mark, place in marks
        for index in place.labeled
    }


def _is_from_doccano(record: Placed) -> bool:
    """Whether semisum exported it, and doccano after that."""
    forms = [annotation.form for annotation, _ in record.annotations]
    return bool(record.item.questions) and Form.DOCCANO in forms


def _not_in_every_file(records: list[Placed], skipped: list[Skipped]) -> set[str]:
    """If doccano exports only approved documents, each user's file has those that they approved."""
    by_file = defaultdict[str, set[str]](set)
    for record in filter(_is_from_doccano, records):
        by_file[record.item.file].add(record.document.id)
    documents = {id for own in by_file.values() for id in own}
    if any(each.source.endswith(".jsonl") for each in skipped):  # an empty one, for instance
        return documents
    return documents - documents.intersection(*by_file.values())


class _Recipients:
    """Only the user who imports is given the exported spans, and some files do not say who did."""

    def __init__(self, records: list[Placed], partial: set[str]) -> None:
        self._partial = partial
        self._offered = Counter[str]()
        self._kept = Counter[str]()
        self._users = defaultdict[str, list[str]](list)  # by document
        for record in records:
            for annotation, marks in record.annotations:
                if annotation.form is not Form.OTHER:
                    user = _user(record, annotation)
                    offered = _picks(record.offered)
                    self._offered[user] += len(offered)
                    self._kept[user] += len(offered & _picks(marks))
                    self._users[record.document.id].append(user)

    def noted_in(self, record: Placed) -> Placed:
        """Anyone else's spans are their own work, even where they agree with the export."""
        annotations = []
        for annotation, marks in record.annotations:
            if annotation.form is not Form.OTHER:
                was_given = self._was_given(record, annotation)
                annotation = annotation._replace(prefilled=was_given)
            annotations.append((annotation, marks))
        return record._replace(annotations=annotations)

    def _was_given(self, record: Placed, annotation: Annotation) -> bool:
        user = _user(record, annotation)
        document = record.document.id
        kept = self._kept[user]
        # Files from doccano may come from several projects, each with an import of its own.
        if annotation.form is Form.DOCCANO and kept >= _CERTAIN * self._offered[user]:
            return True
        has_most = kept == max(self._kept[each] for each in self._users[document])
        if document in self._partial:  # whoever imported may have no record of it
            return has_most and kept > _LIKELY * self._offered[user]
        return has_most


def _user(record: Placed, annotation: Annotation) -> str:
    return annotation.voter.annotator or PurePosixPath(record.item.file).name


def _with_overlaps(records: list[Placed]) -> tuple[list[Placed], list[Skipped]]:
    """Unless told otherwise, doccano's import silently drops all but a sentence's first span."""
    returned = list(filter(_is_from_doccano, records))
    if any(_has_overlap(record.placed_spans()) for record in returned):
        return records, []
    thinned = {
        (record.document.id, index): record.item.file
        for record in returned
        for index in _thinned_sentences(record)
    }
    if not thinned:
        return records, []
    restored = [_with_second_spans(r) if _is_from_doccano(r) else r for r in records]
    return restored, [Skipped(file, _OVERLAPS_DROPPED) for file in sorted(set(thinned.values()))]


def _has_overlap(marks: PlacedMarks) -> bool:
    spans = sorted((mark.start, mark.end) for mark, _ in marks)
    return any(start < end for (_, end), (start, _) in pairwise(spans))


def _second_spans(offered: PlacedMarks) -> PlacedMarks:
    """Those on a sentence that an earlier one has."""
    seen = set()
    seconds = []
    for mark, place in offered:
        if mark.start in seen:
            seconds.append((mark, place))
        seen.add(mark.start)
    return seconds


def _thinned_sentences(record: Placed) -> set[int]:
    """Those that were exported with several spans, and still have the first."""
    seconds = _picks(_second_spans(record.offered))
    kept_firsts = (_picks(record.offered) - seconds) & _picks(record.placed_spans())
    return {index for _, index in seconds} & {index for _, index in kept_firsts}


def _with_second_spans(record: Placed) -> Placed:
    seconds = _second_spans(record.offered)
    annotations = [
        (annotation, marks + seconds if annotation.prefilled else marks)
        for annotation, marks in record.annotations
    ]
    return record._replace(annotations=annotations)


def _with_unopened_noted(record: Placed) -> Placed:
    """The exported spans alone do not show that anyone has read the document."""
    annotations = []
    for annotation, marks in record.annotations:
        is_imported = annotation.prefilled and annotation.may_be_unopened
        if is_imported and record.offered and _picks(marks) == _picks(record.offered):
            annotation = annotation._replace(finished=False)
        annotations.append((annotation, marks))
    return record._replace(annotations=annotations)


def _without_deletions(
    records: list[Placed], partial: set[str]
) -> tuple[list[Placed], list[Skipped]]:
    """In these documents, the missing spans may be with a user whose file lacks the document."""
    present = defaultdict[str, set[Pick]](set)
    for record in records:
        if record.document.id in partial:
            present[record.document.id] |= _picks(record.placed_spans())
    spared = []
    doubts = []
    for record in records:
        id = record.document.id
        if id in partial and not _picks(record.offered) <= present[id]:
            doubts.append(record.doubt(_NOT_IN_EVERY_FILE))
            kept = [span for span in record.offered if _picks([span]) <= present[id]]
            record = record._replace(offered=kept)
        spared.append(record)
    return spared, doubts
