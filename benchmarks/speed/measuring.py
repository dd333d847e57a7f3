"""Spot checks, the figures and the curves, as the corpus grows."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.speed.bench import Bench, Row, seconds
from semisum import Project
from semisum.core.documents import Sentence


def figures(bench: Bench) -> Iterator[Row]:
    many, few = (dict(_times(bench, sentences)) for sentences in (200_000, 20_000))
    for work in many:
        yield Row(f"{work}; 20,000 documents", many[work], "A tenth", few[work], False)


def _times(bench: Bench, sentences: int) -> Iterator[tuple[str, float]]:
    documents = bench.documents(sentences, 10)
    references = {document.id: document.reference for document in documents}

    def is_wanted(sentence: Sentence) -> bool:
        return bool(references[sentence.document][sentence.index]) or sentence.index == 0

    with Project(bench.folder / f"measured-{sentences}.semisum") as project:
        project.file.add(replace(document, reference=None) for document in documents)
        for _ in range(12):
            for s in project.suggest(5):
                project.label(s.document, s.index, is_wanted(s))

        def spot_check() -> None:
            s = project.next_spot_check()
            project.spot_check(s.document, s.index, is_wanted(s))

        yield "Drawing a spot check and saving its answer", seconds(spot_check, 80)
        yield "`quality()` with 60 labels and 80 spot checks", seconds(project.quality)
        yield "The estimated curves", seconds(project.curves)
