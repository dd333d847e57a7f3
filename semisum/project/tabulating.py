"""The table of documents against questions, from a project or from its model file."""

from collections.abc import Iterable, Sequence
from itertools import tee
from typing import TYPE_CHECKING

from semisum.core.documents import Document, Summary
from semisum.core.labels import is_label
from semisum.core.table import Column, Row, Table
from semisum.evaluation import automatic
from semisum.evaluation.tally import tally
from semisum.formats.summaries.extracts import cell_text
from semisum.formats.summaries.parts import counted
from semisum.learning import batches
from semisum.learning.model import Model
from semisum.learning.selection import AUTO, Length
from semisum.project.measuring import evidence_of
from semisum.project.settings import DESCRIPTION
from semisum.project.snapshot import Snapshot

if TYPE_CHECKING:
    import pandas as pd


class Answerer:
    """One question's column."""

    def __init__(self, snapshot: Snapshot, length: Length | None = None) -> None:
        """The length is the question's own, unless one is given."""
        self.snapshot = snapshot
        self.length = snapshot.length(length) if length else snapshot.shown_length
        self.ranking = snapshot.ranking_for(self.length)

    def summary(self, document: Document) -> Summary:
        return self.ranking.summary(document.id, self.length)

    def column(self) -> Column:
        answers = self.snapshot.answers
        return Column(
            self.snapshot.name,
            self.snapshot.setting(DESCRIPTION),
            in_words(self.length),
            int(is_label(answers.training).sum()),
            self._measured() or None,
        )

    def _measured(self) -> str:
        snapshot = self.snapshot
        counts = tally(self.ranking, snapshot.answers.checks, self.length)
        texts = [str(counts)] if counts.documents else []
        if self.length.is_automatic and is_label(snapshot.answers.spots).any():
            evidence = evidence_of(snapshot)
            figures = automatic.measure(snapshot.summarizer, evidence)
            if figures and figures.precision:
                drawn = counted(evidence.spot_checks, "sentence")
                texts.append(f"Measured on {drawn} drawn by lot, with 90% intervals. {figures}")
        return " ".join(texts)


def table(answerers: Sequence[Answerer], documents: Iterable[Document] | None = None) -> Table:
    """Of these documents, or of all."""
    snapshot = answerers[0].snapshot
    for answerer in answerers:
        _ = answerer.ranking.fit.scores  # one pass over the corpus, and not one for each document
    rows = (
        Row(document, [each.summary(document) for each in answerers])
        for document in (snapshot.corpus.documents if documents is None else documents)
    )
    columns = [answerer.column() for answerer in answerers]
    return Table(snapshot.path.stem, columns, rows, len(snapshot.corpus.documents))


def table_by_models(
    title: str, models: Sequence[Model], documents: Iterable[Document], given: Length | None
) -> Table:
    """The documents pass through a batch at a time."""
    columns = []
    streams = []
    for model, own in zip(models, tee(documents, len(models)), strict=True):
        length = model.length(given or Length(AUTO if model.automatic else None))
        about = model.question, model.settings.description, in_words(length)
        columns.append(Column(*about, model.labels, None))
        streams.append(batches.summarize(model, own, length))
    rows = (
        Row(pairs[0][0], [summary for _, summary in pairs]) for pairs in zip(*streams, strict=True)
    )
    return Table(title, columns, rows)


def as_frame(table: Table) -> "pd.DataFrame":
    import pandas as pd  # slow to import

    cells = {row.document.id: list(map(cell_text, row.cells)) for row in table.rows}
    index = pd.Index(list(cells), name="document")
    names = [column.question for column in table.columns]
    return pd.DataFrame(list(cells.values()), index, names)


def in_words(length: Length) -> str:
    if length.is_automatic:
        return "every sentence that is probably wanted"
    if length.words:
        return f"up to {length.words:,} words"
    if length.ratio:
        return f"{length.ratio:.0%} of the sentences"
    if length.seconds:
        return f"up to {length.seconds:,g} seconds"
    return f"{length.sentences:,} sentence{'' if length.sentences == 1 else 's'}"
