"""Ten questions beside one, each with a description, labels and its column of the table."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

import numpy as np

from benchmarks.speed.bench import Bench, Row, python, seconds, wanted
from semisum import Project, Question

SIZE = 100_000
LABELS = 6
DESCRIPTIONS = [
    "the results of the experiments",
    "the data that was used",
    "what the method cannot do",
    "future work",
    "earlier work on the problem",
    "how the model is trained",
    "how it is evaluated",
    "what the paper contributes",
    "errors and their causes",
    "speed and memory",
]


def ten_beside_one(bench: Bench) -> Iterator[Row]:
    megabytes = []
    steps = []
    with ExitStack() as stack:
        for count in (10, 1):
            path = bench.folder / f"questions-{count}.semisum"
            shutil.copy(bench.project(SIZE), path)
            project = stack.enter_context(Project(path))
            steps.append(partial(_answer, project, _ask(project, count)))
            megabytes.append(python("-m", __name__, path, count)[1])
        # In turns, because the machine's speed drifts by more than these differ.
        times = np.median([[seconds(step, 1) for step in steps] for _ in range(30)], axis=0)
    work = "Ten questions; 100,000 sentences"
    yield Row(f"{work}: peak memory", megabytes[0], "One", megabytes[1], False, "MB")
    yield Row(f"{work}: a label to the next suggestion", times[0], "One", times[1], False)


def _ask(project: Project, count: int) -> Question:
    """Gives the first question."""
    questions = [project.question(name) for name in ["Summary", *DESCRIPTIONS[1:count]]]
    for question, description in zip(questions, DESCRIPTIONS, strict=False):
        question.description = description
        for _ in range(LABELS):
            _answer(project, question)
    project.table()
    return questions[0]


def _answer(project: Project, question: Question) -> None:
    (s,) = question.suggest(1)
    question.label(s.document, s.index, wanted(project, s.document, s.index))


if __name__ == "__main__":
    with Project(sys.argv[1]) as opened:
        _ask(opened, int(sys.argv[2]))
