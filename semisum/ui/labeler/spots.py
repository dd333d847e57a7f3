"""From the project to the browser, in a round of spot checks. Nothing shows the model's opinion."""

import numpy as np

from semisum.core.labels import UNLABELED
from semisum.evaluation.lots import ROUND
from semisum.project import measuring
from semisum.project.snapshot import Snapshot
from semisum.ui.labeler import texts
from semisum.ui.labeler.events import Json
from semisum.ui.open_project import OpenProject

AHEAD = 4  # sentences whose documents are sent before they are needed


def answered(snapshot: Snapshot) -> int:
    return int(np.count_nonzero(snapshot.answers.spots != UNLABELED))


def end_of_round(snapshot: Snapshot) -> int:
    return (answered(snapshot) // ROUND + 1) * ROUND


def describe(opened: OpenProject, message: Json, question: str, until: int) -> Json:
    """The round is over when the question has `until` spot checks."""
    snapshot = opened.snapshot(question)
    done = answered(snapshot)
    drawn = measuring.next_spot_checks(snapshot, min(AHEAD, max(0, until - done)))
    shown = list(dict.fromkeys(sentence.document for sentence in drawn))
    return {
        "revision": snapshot.corpus_version.revision,
        "drawn": [{"id": sentence.document, "index": sentence.index} for sentence in drawn],
        "done": done,
        "until": until,
        "texts": texts.missing(snapshot, shown, message),
        "clip": texts.clip(opened.file, snapshot, message),
        "reading": opened.reading.status,
    }
