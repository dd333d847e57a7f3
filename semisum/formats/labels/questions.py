"""Which question each of an import's marks is about, in the words of its files."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from semisum.core.names import identity
from semisum.formats.labels.marks import Annotation, Asked, Mark
from semisum.formats.labels.placing import Placed, PlacedMarks, by_file

UNNAMED = Asked("")
Keys = Mapping[Asked, str]  # of the project's question for each of the files'


class FileQuestions:
    """Files that are added together are read as one, since a tool may write one for each user."""

    def __init__(self, records: list[Placed], is_question: Callable[[str], bool]) -> None:
        self._records = records
        names = {identity(mark.name): mark.name for r in records for mark in r.spans()}
        strays = [name for name in names.values() if name and not is_question(name)]
        # A tool's spans must have some name. If all have the same, it need not be a question's.
        self.stray_name = strays[0] if strays and len(names) == 1 else None

    @cached_property
    def all(self) -> list[Asked]:
        """In the order that a new project gives them: the unnamed, an export's, and the rest."""
        listed = [asked for record in self._records for asked in record.item.questions]
        found = dict.fromkeys(listed + self.marked)
        if self._records and not found:
            return [UNNAMED]
        return sorted(found, key=lambda asked: asked != UNNAMED)

    @cached_property
    def marked(self) -> list[Asked]:
        """Those that have a mark."""
        found = (
            self._asked(record, mark)
            for record in self._records
            for _, marks in record.annotations
            for mark, _ in marks
        )
        return list(dict.fromkeys(found))

    def passed_over(self) -> Iterator[tuple[str, Asked]]:
        """Each question that a tool was given and shows no work on, after the file's name."""
        for file, records in by_file(self._records).items():
            worked_on = self._in_tool(records)
            given = (asked for r in records if r.is_from_tool for asked in r.item.questions)
            yield from ((file, asked) for asked in dict.fromkeys(given) if asked not in worked_on)

    def divided(self, keys: Keys) -> dict[str, list[Placed]]:
        """By the question's key: the records that concern it, with its marks alone."""
        worked_on = self._worked_on(keys)
        divided = defaultdict(list)
        for record in self._records:
            in_tool = worked_on[record.item.file]
            listed = {keys[asked] for asked in record.item.questions if asked in keys}
            offered = self._by_key(record, record.offered, keys)
            marks = [self._by_key(record, own, keys) for _, own in record.annotations]
            for key in in_tool.union(listed, *marks):
                annotations = [
                    (_finished_if(annotation, key in in_tool, own[key]), own[key])
                    for (annotation, _), own in zip(record.annotations, marks, strict=True)
                ]
                divided[key].append(record._replace(annotations=annotations, offered=offered[key]))
        return divided

    def of_spans(self, records: list[Placed] | None = None) -> set[Asked]:
        """Those that have a span in a tool."""
        return {self._asked(r, mark) for r in records or self._records for mark in r.spans()}

    def _asked(self, record: Placed, mark: Mark) -> Asked:
        listed = record.item.questions
        name = identity(mark.name)
        for asked in listed:
            if identity(asked.name) == name:
                return asked
        names_none = not name or name == identity(self.stray_name or "")
        if names_none and len(listed) <= 1:
            return listed[0] if listed else UNNAMED
        return Asked(mark.name)

    def _by_key(self, record: Placed, marks: PlacedMarks, keys: Keys) -> dict[str, PlacedMarks]:
        grouped = defaultdict(list)
        for mark, place in marks:
            if key := keys.get(self._asked(record, mark)):
                grouped[key].append((mark, place))
        return grouped

    def _worked_on(self, keys: Keys) -> dict[str, set[str]]:
        """By file: the questions that people read for in a tool, as far as its spans show."""
        return {
            file: {keys[asked] for asked in self._in_tool(records) if asked in keys}
            for file, records in by_file(self._records).items()
        }

    def _in_tool(self, records: list[Placed]) -> set[Asked]:
        if spanned := self.of_spans(records):
            return spanned
        # With no span at all, nothing was wanted. For which question, only a sole one can tell.
        candidates = {asked for r in records for asked in r.item.questions} or set(self.all)
        return candidates if len(candidates) == 1 else set()


def _finished_if(annotation: Annotation, is_in_tool: bool, marks: PlacedMarks) -> Annotation:
    """Whoever read a document for one question has not thereby read it for another."""
    is_read = bool(marks) if annotation.is_exported else is_in_tool
    return annotation._replace(finished=annotation.finished and is_read)
