"""A snapshot's labels as a table or a file, and where files may be written."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from semisum.core import saving
from semisum.core.errors import SemisumError
from semisum.core.labels import IN, TO_MEASURE, Kind, Label
from semisum.formats.documents import read_paths, sort_out
from semisum.formats.labels.marks import Asked
from semisum.formats.labels.names import name_of
from semisum.formats.labels.writers import QuestionLabels, write_labels
from semisum.labeling.answers import Vote
from semisum.project.routing import id_of
from semisum.project.settings import DESCRIPTION
from semisum.project.snapshot import Snapshot
from semisum.text.cleaning import without_spaces

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ["document", "index", "label", "annotator", "time", "text", "start", "end"]


def label_table(snapshot: Snapshot, checks: bool = False, final: bool = False) -> "pd.DataFrame":
    import pandas as pd  # slow to import

    answers = snapshot.answers
    votes = answers.final_labels() if final else answers.labels(Kind.LABEL, Kind.SETTLEMENT)
    if checks:
        votes = chain(votes, answers.labels(*TO_MEASURE))
    rows = [
        (s.document, s.index, answer == IN, name_of(voter), time, s.text, s.start, s.end)
        for s, answer, voter, time in _labels(snapshot, snapshot.oldest_first(votes))
    ]
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"index": int, "label": bool})


def export(snapshots: list[Snapshot], format: str) -> str:
    """The labels of these questions."""
    return write_labels(format, snapshots[0].corpus, list(map(_question_labels, snapshots)))


def _question_labels(snapshot: Snapshot) -> QuestionLabels:
    asked = Asked(snapshot.name, id_of(snapshot), snapshot.setting(DESCRIPTION))
    votes = snapshot.answers.labels(Kind.LABEL, Kind.SETTLEMENT, *TO_MEASURE)
    labels = _labels(snapshot, snapshot.oldest_first(votes))
    final = _labels(snapshot, snapshot.answers.final_labels())
    return QuestionLabels(asked, labels, final)


def check_output(snapshot: Snapshot, path: Path | None) -> None:
    """Refuse to replace the project's file, or one that a document of it was read from."""
    saving.check_target(path, [snapshot.path])
    if path is None or not path.expanduser().is_file():
        return
    name = path.expanduser().resolve().name
    namesakes = [d for d in snapshot.corpus.documents if Path(d.id).name == name]
    if not namesakes:
        return
    texts = {without_spaces(document.text) for document in namesakes}
    held, _ = sort_out(read_paths([path]))
    if any(without_spaces(document.text) in texts for document in held):
        raise SemisumError(f"{path} is a document of this project. Write to another file.")


def _labels(snapshot: Snapshot, votes: Iterable[tuple[int, Vote]]) -> list[Label]:
    sentence = snapshot.corpus.sentence
    return [Label(sentence(row), v.answer, v.action.voter, v.action.time) for row, v in votes]
