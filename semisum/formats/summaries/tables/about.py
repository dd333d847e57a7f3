"""What a table says about itself, to a reader who has never seen its project."""

from collections.abc import Iterator

from semisum.core.table import Row, Table
from semisum.formats.summaries.parts import counted, one_line

HEADINGS = ("Question", "What was asked", "A cell holds", "Found in", "Labels", "Quality")
_UNMEASURED = "It has not been measured."


class About:
    """Its counts are complete once `rows` has been read."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._documents = 0
        self._filled = [0] * len(table.columns)

    def rows(self) -> Iterator[Row]:
        for row in self._table.rows:
            self._documents += 1
            for number, cell in enumerate(row.cells):
                self._filled[number] += bool(cell.sentences)
            yield row

    def introduction(self) -> str:
        questions = counted(len(self._table.columns), "question")
        documents = counted(max(self._table.asked_of, self._documents), "document")
        if self._documents < self._table.asked_of:
            documents += f", of which this file has {self._documents:,}"
        return (
            f"{questions}, asked of {documents}. "
            "Every sentence is quoted as it stands. Those that no person picked were chosen by "
            "a model, which can be wrong and can miss some."
        )

    def questions(self) -> Iterator[list[str]]:
        """What goes under `HEADINGS`."""
        for column, filled in zip(self._table.columns, self._filled, strict=True):
            found = f"{filled:,} of {counted(self._documents, 'document')}"
            labels = "Not known" if column.labels is None else counted(column.labels, "label")
            quality = column.quality or _UNMEASURED
            cells = (column.question, column.description, column.length, found, labels, quality)
            yield list(map(one_line, cells))
