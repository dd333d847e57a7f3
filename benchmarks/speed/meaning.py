"""With the English encoder, beside the same work on words."""

import statistics
from collections.abc import Iterator

from benchmarks.speed.bench import Bench, Row, seconds, wanted
from semisum import Project
from semisum.meaning.names import ENGLISH

SIZE = 100_000
LABELS = 50
QUERIES = ["where the data came from", "what the method cannot do", "future work", "a parser", "5%"]


def measure(bench: Bench) -> Iterator[Row]:
    own, by_words = (dict(_times(bench, encoder)) for encoder in (ENGLISH, None))
    for work, time in own.items():
        yield Row(f"{work}; 100,000 sentences", time, "On words", by_words[work], False)


def _times(bench: Bench, encoder: str | None) -> Iterator[tuple[str, float]]:
    path = bench.folder / f"meaning-{bool(encoder)}.semisum"
    documents = bench.documents(SIZE)

    def answer(project: Project) -> None:
        (s,) = project.suggest(1)
        project.label(s.document, s.index, wanted(project, s.document, s.index))

    with Project(path) as project:
        project.encoder = encoder
        project.description = "what the paper contributes"
        project.file.add(documents[1:])
        yield "A description to the first suggestion", seconds(project.suggest, 1)
        seconds(lambda: answer(project), LABELS)
        yield "One more label to the next suggestion", seconds(lambda: answer(project), 15)
        searches = (seconds(lambda query=query: project.find(query), 1) for query in QUERIES)
        yield "`find`", statistics.median(searches)
    with Project(path) as project:
        yield "Reopening to the first suggestion", seconds(project.suggest, 1)
        project.file.add(documents[:1])
        yield "One more document to the next suggestion", seconds(project.suggest, 1)
