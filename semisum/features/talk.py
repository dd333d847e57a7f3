"""Who speaks a sentence, and for how long. Where a document does not say, a column is zero."""

import numpy as np

from semisum.arrays import Array, Bounds
from semisum.corpus import Corpus
from semisum.text.timing import SECONDS_A_WORD, has_times

NEAR = 5  # sentences on either side


def spoken(corpus: Corpus) -> Array:
    """The rows of the documents that have speakers or times."""
    is_talk = [any(document.speakers or ()) or has_times(document) for document in corpus.documents]
    return np.repeat(is_talk, corpus.bounds.sizes)


def talk_columns(corpus: Corpus, words: Array) -> dict[str, Array]:
    """Each is standardized within its document."""
    bounds, speaker = corpus.bounds, _speakers(corpus)
    turns = Bounds.from_starts(np.diff(speaker, prepend=0) != 0)
    around = [by for by in range(-NEAR, NEAR + 1) if by]
    own = sum(bounds.shift(words, by) * (bounds.shift(speaker, by) == speaker) for by in around)
    named = np.repeat([any(d.speakers or ()) for d in corpus.documents], bounds.sizes)

    # Others may cut in, so a sentence lasts until its own speaker's next, unless that is a crawl.
    start, by_speaker = corpus.column("times")[:, 0], np.argsort(speaker, kind="stable")
    following = np.empty_like(start)
    following[by_speaker] = Bounds(np.bincount(speaker)).shift(start[by_speaker], -1)
    wait = np.where(following > start, following - start, np.nan)
    guessed = np.where(np.isnan(start), np.nan, np.fmin(wait, 2 * SECONDS_A_WORD * words))
    duration = np.maximum(0, corpus.column("end_times")[:, 0] - start)
    duration = np.where(np.isnan(duration), guessed, duration)
    columns = {
        "letters": np.log1p(np.concatenate([np.diff(d.spans)[:, 0] for d in corpus.documents])),
        "floor": named * own / (1 + sum(bounds.shift(words, by) for by in around)),
        "turn end": named * (turns.index == turns.size - 1),
        "duration": np.log1p(duration),
        "pause": np.log1p(np.clip(wait - duration, 0, 60)),
    }
    rows = spoken(corpus)
    filled = {name: _filled(column, bounds) for name, column in columns.items()}
    return {name: (rows * bounds.standardize(c)).astype(np.float32) for name, c in filled.items()}


def _speakers(corpus: Corpus) -> Array:
    """Numbers from 1. No two documents share one."""
    numbers: dict[tuple[str, str | None], int] = {}
    keys = ((d.id, name) for d in corpus.documents for name in d.speakers or [None] * len(d))
    return np.array([numbers.setdefault(key, len(numbers) + 1) for key in keys])


def _filled(column: Array, bounds: Bounds) -> Array:
    """An unknown value becomes its document's mean."""
    known = ~np.isnan(column)
    mean = bounds.mean(np.nan_to_num(column)) / np.maximum(bounds.mean(known), 1e-9)
    return np.where(known, column, mean)
