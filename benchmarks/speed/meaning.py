"""With the English encoder."""

import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.speed import library
from benchmarks.speed.bench import Bench, Row, python, seconds, wanted
from semisum import Project, Question
from semisum.core.arrays import unit_rows
from semisum.core.threads import CORES
from semisum.meaning import encoder
from semisum.meaning.names import ENGLISH
from semisum.meaning.vectors import vectors_of
from semisum.project import home

SIZE = 100_000
ENCODED = 3000  # sentences
LABELS = 50
QUERIES = ["where the data came from", "what the method cannot do", "future work", "a parser", "5%"]
ONE_MORE_LABEL = "One more label to the next suggestion"


def measure(bench: Bench) -> Iterator[Row]:
    own, by_words = (dict(_times(bench, name)) for name in (ENGLISH, None))
    for work, time in own.items():
        yield Row(f"{work}; 100,000 sentences", time, "On words", by_words[work], False)
    with Project(bench.folder / "meaning-True.semisum") as project:
        snapshot = project.file.snapshot()
    peer = library.self_training(library.tf_idf(snapshot.corpus.texts()), snapshot.answers.training)
    yield Row(ONE_MORE_LABEL, own[ONE_MORE_LABEL], "`SelfTrainingClassifier` on tf-idf", peer)


def _times(bench: Bench, name: str | None) -> Iterator[tuple[str, float]]:
    path = bench.folder / f"meaning-{bool(name)}.semisum"
    documents = bench.documents(SIZE)

    def answer(project: Project) -> None:
        (s,) = project.suggest(1)
        project.label(s.document, s.index, wanted(project, s.document, s.index))

    with Project(path) as project:
        project.encoder = name
        project.description = "what the paper contributes"
        project.file.add(documents[1:])
        yield "A description to the first suggestion", seconds(project.suggest, 1)
        seconds(lambda: answer(project), LABELS)
        yield ONE_MORE_LABEL, seconds(lambda: answer(project), 15)
        yield "`find`", _find(project)
    with Project(path) as project:
        yield "Reopening to the first suggestion", seconds(project.suggest, 1)
        project.file.add(documents[:1])
        yield "One more document to the next suggestion", seconds(project.suggest, 1)
        library.split_one(project, documents[0].id)
        yield "A split to the next suggestion", seconds(project.suggest, 1)


def _find(project: Project) -> float:
    return statistics.median(seconds(lambda text=text: project.find(text), 1) for text in QUERIES)


def encoding(bench: Bench) -> Iterator[Row]:
    if not bench.peer_python:
        return
    every = [text for document in bench.documents(SIZE) for text in document.texts()]
    texts = list(dict.fromkeys(every[:: len(every) // ENCODED]))[:ENCODED]
    english = encoder.load(ENGLISH)
    own = seconds(lambda: vectors_of(texts, english, None, CORES, lambda *_: None), 1)
    file = bench.folder / "encoded.json"
    file.write_text(json.dumps(texts), encoding="utf-8")
    script = Path(__file__).parents[1] / "with_sentence_transformers.py"
    command = [bench.peer_python, script, ENGLISH, str(encoder.MAX_TOKENS), file]
    peer = float(subprocess.check_output(command))
    yield Row(f"Encoding {ENCODED:,} different sentences", own, "`sentence-transformers`", peer)


def searching(bench: Bench) -> Iterator[Row]:
    def run(path: Path) -> tuple[list[float], float]:
        _, megabytes = python("-m", __name__, path)
        return json.loads(path.with_suffix(".json").read_text()), megabytes

    with Project(bench.folder / "few.semisum") as project:
        project.add(home.bundled("sample_docs"))
    many, memory = run(bench.project(10 * SIZE))
    few, usual_memory = run(project.path)
    for work, own, usual in zip(("`find`", "A new question's suggestions"), many, few, strict=True):
        yield Row(f"{work}; a million sentences", own, "`sample_docs`", usual, False)
    yield Row("Their peak memory", memory, "`sample_docs`", usual_memory, False, "MB")


def _search(path: Path) -> None:
    """The corpus gets random vectors: real ones take hours, and are searched no faster."""
    english = encoder.load(ENGLISH)

    def at_random(texts: list[str], *_: object) -> np.ndarray:
        numbers = np.random.default_rng().standard_normal((len(texts), english.width))
        return unit_rows(numbers).astype(np.float16)

    def described(text: str) -> Question:
        question = project.question(text)
        question.description = text
        return question

    with Project(path) as project:
        project.encoder = ENGLISH
        with patch.object(english, "encode", at_random):
            described("the results").suggest()
        asked = [seconds(described(text).suggest, 1) for text in QUERIES]
        times = [_find(project), statistics.median(asked)]
    path.with_suffix(".json").write_text(json.dumps(times))


if __name__ == "__main__":
    _search(Path(sys.argv[1]))
