"""Corpora of any size from one file, a stopwatch, and a row of the table."""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import tasks
from semisum import Project
from semisum.core.documents import Document
from semisum.evaluation.alignment import with_extracts
from semisum.formats.documents.records import from_record

_LONG_WORD = re.compile(r"\b[a-z]{8,}")


class Row(NamedTuple):
    work: str
    own: float
    beside: str
    peer: float
    faster: bool = True  # the ratio is a speed-up; otherwise it is how many times as much
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.peer / self.own if self.faster else self.own / self.peer
        own, peer = (f"{float(f'{value:.3g}'):g} {self.unit}" for value in (self.own, self.peer))
        sense = "as fast" if self.faster else "as much"
        return f"| {self.work} | {own} | {self.beside} | {peer} | {ratio:.1f}x {sense} |"


class Bench:
    def __init__(
        self, path: str, folder: Path, pdfs: Path | None = None, peer_python: str | None = None
    ) -> None:
        self.folder = folder
        self.pdfs = pdfs
        self.peer_python = peer_python
        self._source = with_extracts(tasks.load(path).corpus.documents)
        self.documents, self.texts, self.project = map(cache, (self._take, self._write, self._add))

    def _take(self, sentences: int, each: int | None = None) -> list[Document]:
        """That many sentences, in the corpus's own documents or in documents of `each`."""
        documents = []
        total = 0
        for document in self._copies():
            if total >= sentences:
                break
            documents.append(document)
            total += len(document)
        if each is None:
            return documents
        texts = [text for document in documents for text in document.texts()]
        labels = [label for d in documents for label in d.reference or [0] * len(d)]
        parts = (slice(first, first + each) for first in range(0, sentences, each))
        records = ({"sentences": texts[part], "labels": labels[part]} for part in parts)
        return [from_record(str(number), record) for number, record in enumerate(records)]

    def _copies(self) -> Iterator[Document]:
        """Each copy respells a fifth of the long words, so that the vocabulary grows too."""
        yield from self._source
        for copy in count(1):
            letters = "abcdefghijklmnopqrstuvwxyz"
            shuffled = "".join(np.random.default_rng(copy).permutation(list(letters)))
            cipher = str.maketrans(letters, shuffled)

            def respell(word: re.Match, copy: int = copy, cipher: dict = cipher) -> str:
                return word[0] if (sum(word[0].encode()) + copy) % 5 else word[0].translate(cipher)

            for d in self._source:
                yield replace(d, id=f"{d.id}-{copy}", text=_LONG_WORD.sub(respell, d.text))

    def _write(self, sentences: int) -> Path:
        """A folder of raw text files."""
        folder = self.folder / f"texts-{sentences}"
        folder.mkdir()
        for number, document in enumerate(self.documents(sentences)):
            (folder / f"{number}.txt").write_text(document.text, encoding="utf-8")
        return folder

    def jsonl(self, sentences: int) -> Path:
        path = self.folder / f"{sentences}.jsonl"
        lines = (json.dumps({"id": d.id, "text": d.text}) + "\n" for d in self.documents(sentences))
        path.write_text("".join(lines), encoding="utf-8")
        return path

    def _add(self, sentences: int, each: int | None = None, labels: int = 0) -> Path:
        """A project that has been opened once."""
        with Project(self.folder / f"p{sentences}-{each}-{labels}.semisum") as project:
            project.file.add(self.documents(sentences, each))
            project.description = ""  # or the app would ask for one first
            for _ in range(labels // 3):
                for s in project.suggest(3):
                    project.label(s.document, s.index, wanted(project, s.document, s.index))
            project.suggest()
            return project.path


def wanted(project: Project, document: str, index: int) -> bool:
    reference = project.file.snapshot().corpus[document].reference
    return bool(reference and reference[index])


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def python(*arguments: object) -> tuple[float, float]:
    """A whole process's seconds and peak megabytes."""
    # A child of this large process would be charged its parent's peak, so a small one starts it.
    watcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", watcher, sys.executable, *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    elapsed, kilobytes = subprocess.check_output(command, env=environment).split()
    return float(elapsed), int(kilobytes) / 1000
