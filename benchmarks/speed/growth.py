"""Ten times the input. Linear work takes ten times as long, and quadratic work a hundred."""

import csv
import html
import io
import json
import os
import re
import textwrap
from collections.abc import Callable, Iterator
from functools import partial
from unittest.mock import patch

import docx

from benchmarks.speed.bench import Bench, Row, seconds
from benchmarks.speed.library import labeled_project, one_more_label
from semisum.core.documents import Document
from semisum.formats.documents import read_paths, read_stream
from semisum.learning.methods import METHODS
from semisum.learning.selection import Length
from semisum.learning.summarizer import Settings, Summarizer
from semisum.text.timing import clock
from tests import files


def learner(bench: Bench) -> Iterator[Row]:
    def everything(method: str, sentences: int, each: int) -> float:
        def work() -> object:
            summarizer = Summarizer(bench.documents(sentences, each))
            answers = summarizer.corpus.references()
            answers[summarizer.corpus.bounds.document > 0] = -1
            ranking = summarizer.rank(answers, Settings(method))
            next(ranking.suggest(ranking.corpus.everything()))
            return ranking.summaries(Length(ratio=0.2))

        bench.documents(sentences, each)
        return seconds(work, 1)

    for about, usual, large in (
        ("Documents of 10,000 sentences", (2000, 1000), (20_000, 10_000)),
        ("2,000 documents", (6000, 30), (60_000, 30)),
    ):
        everything("logistic", *usual)  # imports
        times = {m: (everything(m, *large), everything(m, *usual)) for m in METHODS}
        worst = max(times, key=lambda method: times[method][0] / times[method][1])
        for method in dict.fromkeys(["two-view-cem", worst]):
            work = f"{about}: `{method}`" + ", the steepest of all" * (method == worst)
            yield Row(work, times[method][0], "A tenth", times[method][1], False)
    times = []
    for labels in (50_000, 5000):
        with labeled_project(bench, 100_000, labels) as project:
            times.append(one_more_label(project))
    yield Row("A refit with 50,000 labels", times[0], "A tenth", times[1], False)


def _csv(paragraphs: list[str]) -> bytes:
    csv.writer(text := io.StringIO()).writerows([("id", "text"), *enumerate(paragraphs)])
    return text.getvalue().encode()


def _captions(paragraphs: list[str]) -> bytes:
    cues = (f"{clock(n * 9)}.000 --> {clock(n * 9 + 8)}.000\n{p}" for n, p in enumerate(paragraphs))
    return "\n\n".join(["WEBVTT", *cues]).encode()


def _word(paragraphs: list[str]) -> bytes:
    document = docx.Document()
    last = document.add_paragraph()  # appending takes python-docx quadratic time
    for paragraph in paragraphs:
        last.insert_paragraph_before(paragraph)
    return files.saved(document)


def _pdf(paragraphs: list[str]) -> bytes:
    lines = [line for p in paragraphs for line in textwrap.wrap(re.sub(r"[^ -'*-Z_-z]", "", p), 80)]
    pages = (lines[first : first + 45] for first in range(0, len(lines), 45))
    return files.pdf(*([(720 - 14 * n, line) for n, line in enumerate(page)] for page in pages))


def _markup(before: str, each: str, after: str) -> Callable[[list[str]], bytes]:
    return lambda ps: (before + "".join(each.format(html.escape(p)) for p in ps) + after).encode()


_WRITERS: dict[str, Callable[[list[str]], bytes]] = {
    "txt": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "md": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "html": _markup("<html><body><article>", "<p>{}</p>", "</article></body></html>"),
    "xml": _markup("<PAPER><SECTION>", "<S>{}</S>", "</SECTION></PAPER>"),
    "csv": _csv,
    "jsonl": lambda paragraphs: "\n".join(json.dumps({"text": p}) for p in paragraphs).encode(),
    "vtt": _captions,
    "xlsx": lambda paragraphs: files.saved(
        files.workbook([("id", "text"), *enumerate(paragraphs)])
    ),
    "docx": _word,
    "pdf": _pdf,
}


def readers(bench: Bench) -> Iterator[Row]:
    def read(kind: str, data: bytes) -> None:
        items = list(read_stream(f"large.{kind}", io.BytesIO(data)))
        assert any(isinstance(item, Document) for item in items), items

    paragraphs = [" ".join(document.text.split()) for document in bench.documents(50_000, 5)]
    for kind, write in _WRITERS.items():
        large = write(paragraphs)
        usual = write(paragraphs[: len(paragraphs) // 10])
        own, tenth = (seconds(partial(read, kind, data)) for data in (large, usual))
        yield Row(f"Reading 50,000 sentences of `.{kind}`", own, "A tenth", tenth, False)


def pdf_folder(bench: Bench) -> Iterator[Row]:
    folder = bench.folder / "pdf"
    folder.mkdir()
    for number, document in enumerate(bench.documents(50_000, 500)):
        (folder / f"{number}.pdf").write_bytes(_pdf([" ".join(document.text.split())]))

    every = seconds(lambda: list(read_paths([folder])))
    with patch.dict(os.environ, LOKY_MAX_CPU_COUNT="1"):
        one = seconds(lambda: list(read_paths([folder])))
    yield Row("Reading 100 PDF files of 500 sentences", every, "On one core", one)
