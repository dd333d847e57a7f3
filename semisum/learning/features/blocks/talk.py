"""Who speaks a sentence, and for how long. Where a document does not say, a column is zero."""

from typing import TYPE_CHECKING

import numpy as np

from semisum.core.arrays import EPSILON, Array, Bounds, run_starts
from semisum.core.corpus import Corpus
from semisum.core.documents import Document
from semisum.learning.features.block import Block, Feature
from semisum.text.timing import SECONDS_A_WORD, SLOWEST, has_times

if TYPE_CHECKING:
    from semisum.learning.features import Features

from semisum.learning.features.blocks.structure import LENGTH, PRIOR

_FLOOR = "Its speaker has the floor"
_TIMING = "Duration and the pause after it"
_MEANINGS = {
    "letters": LENGTH,
    "floor": _FLOOR,
    "turn end": _FLOOR,
    "duration": _TIMING,
    "pause": _TIMING,
}

NEAR = 5  # sentences on either side
LONGEST_PAUSE = 60  # seconds


def is_talk(document: Document) -> bool:
    return any(document.speakers or ()) or has_times(document)


def measure(features: "Features") -> list[Feature]:
    """Each column is standardized within its document. A corpus with no talk has none."""
    if not features.statistics.keep("has talk", features.spoken.any):
        return []
    bounds = features.bounds
    measured = []
    for name, column in _columns(features.corpus, features.words).items():
        standardized = bounds.standardize(_filled(column, bounds))
        values = np.where(features.spoken, standardized, 0).astype(np.float32)
        measured.append(Feature(name, _MEANINGS[name], PRIOR, values))
    return measured


BLOCK = Block("talk", measure)


def _columns(corpus: Corpus, words: Array) -> dict[str, Array]:
    speaker = _speakers(corpus)
    turns = Bounds.from_starts(run_starts(speaker))
    has_names = [any(document.speakers or ()) for document in corpus.documents]
    is_named = np.repeat(has_names, corpus.bounds.sizes)
    letters = np.concatenate([np.diff(document.spans)[:, 0] for document in corpus.documents])
    duration, pause = _timing(corpus, speaker, words)
    return {
        "letters": np.log1p(letters),
        "floor": np.where(is_named, _floor(corpus.bounds, speaker, words), 0),
        "turn end": is_named & (turns.index == turns.size - 1),
        "duration": np.log1p(duration),
        "pause": np.log1p(np.clip(pause, 0, LONGEST_PAUSE)),
    }


def _floor(bounds: Bounds, speaker: Array, words: Array) -> Array:
    """The share of the words around a sentence that its own speaker says."""
    own = np.zeros(bounds.total)
    everyones = np.ones(bounds.total)
    for by in range(-NEAR, NEAR + 1):
        if by != 0:
            said = bounds.shift(words, by)
            own += np.where(bounds.shift(speaker, by) == speaker, said, 0)
            everyones += said
    return own / everyones


def _timing(corpus: Corpus, speaker: Array, words: Array) -> tuple[Array, Array]:
    """The seconds that each sentence takes, and the seconds until its speaker's next."""
    start = corpus.column(lambda document: document.times)[:, 0]
    end = corpus.column(lambda document: document.end_times)[:, 0]
    by_speaker = np.argsort(speaker, kind="stable")
    following = np.empty_like(start)
    following[by_speaker] = Bounds(np.bincount(speaker)).shift(start[by_speaker], -1)
    wait = np.where(following > start, following - start, np.nan)
    # Others may cut in, so a sentence lasts until its own speaker's next, unless that is a crawl.
    longest = SLOWEST * SECONDS_A_WORD * words
    guessed = np.where(np.isnan(start), np.nan, np.fmin(wait, longest))
    given = np.maximum(0, end - start)
    duration = np.where(np.isnan(given), guessed, given)
    return duration, wait - duration


def _speakers(corpus: Corpus) -> Array:
    """Numbers from 1. No two documents share one."""
    numbers: dict[tuple[str, str | None], int] = {}
    keys = ((d.id, name) for d in corpus.documents for name in d.speakers or [None] * len(d))
    return np.array([numbers.setdefault(key, len(numbers) + 1) for key in keys])


def _filled(column: Array, bounds: Bounds) -> Array:
    """An unknown value becomes its document's mean."""
    known = ~np.isnan(column)
    mean = bounds.mean(np.nan_to_num(column)) / np.maximum(bounds.mean(known), EPSILON)
    return np.where(known, column, mean)
