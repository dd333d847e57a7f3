"""Tasks for the benchmarks: a corpus with references, as it is or made harder."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from semisum.core.documents import PER_SENTENCE, Document
from semisum.formats.documents import read_paths, sort_out
from semisum.learning.summarizer import Summarizer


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


def load(path: str, variant: str = "as-is") -> Summarizer:
    return Summarizer(VARIANTS[variant](sort_out(read_paths([path]))[0]))
