"""Tasks for the benchmarks: a corpus with references, as it is or made harder."""

import gzip
import json
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from semisum import SemisumWarning
from semisum.core.documents import PER_SENTENCE, Document
from semisum.formats.documents import read_paths, sort_out
from semisum.learning.summarizer import NO_CACHES, Caches, Summarizer

# Or an encoder that fails would pass for one that is fast, and of no use.
warnings.simplefilter("error", SemisumWarning)


def by_position(rule: Callable[[np.ndarray, int], np.ndarray]) -> Callable:
    """A user who never reads the text."""
    return lambda documents: [
        replace(d, reference=rule(np.arange(len(d)), len(d)).astype(int).tolist())
        for d in documents
    ]


def small(documents: list[Document]) -> list[Document]:
    """A hundred documents, cut to their first ten sentences."""

    def first_ten(d: Document) -> Document:
        columns = {name: getattr(d, name) for name in ("spans", "paragraphs", *PER_SENTENCE)}
        return replace(d, **{name: c[:10] for name, c in columns.items() if c is not None})

    cut = (first_ten(d) for d in documents if len(d) >= 10)
    return [d for d in cut if 0 < sum(d.reference) < 10][:100]


VARIANTS = {
    "as-is": list,
    "small": small,
    "first": by_position(lambda index, size: index < 3),
    "last": by_position(lambda index, size: index >= size - 2),
    "middle": by_position(lambda index, size: abs(index - size // 2) <= 1),
}


def load(
    path: str | Path, variant: str = "as-is", aspect: str = "", caches: Caches = NO_CACHES
) -> Summarizer:
    """An aspect is one of the further sets of labels that each line has under `aspects`."""
    documents = sort_out(read_paths([path]))[0]
    if aspect:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            labels = [json.loads(line)["aspects"][aspect] for line in lines]
        documents = [replace(d, reference=own) for d, own in zip(documents, labels, strict=True)]
    return Summarizer(VARIANTS[variant](documents), caches)


class Task(NamedTuple):
    corpus: str  # NAME, for the file NAME.jsonl.gz beside the list of tasks
    aspect: str = ""
    description: str = ""  # a particular task has one, and an ordinary task has none
