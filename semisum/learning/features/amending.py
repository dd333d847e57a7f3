"""Features for a large corpus that has changed a little, from those that it had before.

The documents that are new or cut differently are measured as a saved model would measure them: on
the scale of the *base*, which is the corpus as it was last measured whole. The others keep their
rows.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy import sparse

from semisum.core.arrays import Array, Bounds
from semisum.core.corpus import Corpus
from semisum.core.documents import Document
from semisum.learning.features import Features, cache, wording
from semisum.learning.features.blocks.talk import is_talk
from semisum.learning.features.cache import Made
from semisum.learning.features.statistics import Statistics
from semisum.text.terms import Terms, Vocabulary

MAX_GROWTH = 0.05  # of the base's sentences; with more, all documents are measured again


class _Stretch(NamedTuple):
    """Neighbouring documents, whose features are in one place."""

    source: Made
    rows: slice
    titles: slice  # they are analysed after all sentences


def base_of(documents: list[Document], size: int | None) -> list[Document]:
    """So many of the first documents while they can serve, or else all. A small corpus has none."""
    base = documents[:size]
    later = documents[len(base) :]
    has_grown = _sentences(later) > MAX_GROWTH * _sentences(base)
    brings_talk = any(map(is_talk, later)) and not any(map(is_talk, base))  # it has more columns
    if has_grown or brings_talk:
        base = documents
    return base if _sentences(base) >= cache.MIN_SENTENCES else []


def _sentences(documents: list[Document]) -> int:
    return sum(map(len, documents))


def amended(base: Features, corpus: Corpus, is_changed: Array) -> Features:
    """The mask is of the corpus's documents. Each of the others has its place in the base too."""
    changed = Corpus(corpus.documents[number] for number in np.flatnonzero(is_changed))
    patch = _measured_like(base, changed)
    stretches = list(_stretches(base, patch, is_changed))
    known = base.made()
    own = patch.made()
    width = own.phrases.shape[1]
    made = Made(
        _joined_terms(stretches, known.terms, own.terms),
        sparse.vstack([_phrases_of(s, width) for s in stretches], "csr"),
        np.concatenate([s.source.generic_score[s.rows] for s in stretches]),
        own.dense._replace(matrix=np.vstack([s.source.dense.matrix[s.rows] for s in stretches])),
        own.statistics,
    )
    return Features(corpus, made=made)


def _measured_like(base: Features, corpus: Corpus) -> Features:
    """With the base's statistics, and with the phrases that only these documents are rich in."""
    vocabulary = Vocabulary(base.terms.language, list(base.terms.numbers))
    statistics = Statistics(base.made().statistics)
    patch = Features(corpus, vocabulary, statistics)
    wording.add_phrases(patch.terms, corpus.bounds.total, statistics, base.bounds.total)
    return patch


def _stretches(base: Features, patch: Features, is_changed: Array) -> Iterator[_Stretch]:
    places = np.where(is_changed, np.cumsum(is_changed) - 1, np.arange(len(is_changed)))
    for is_in_patch, run in groupby(range(len(places)), is_changed.__getitem__):
        source = patch if is_in_patch else base
        own = places[list(run)]
        documents = slice(int(own[0]), int(own[-1]) + 1)
        total = source.bounds.total
        titles = slice(total + documents.start, total + documents.stop)
        yield _Stretch(source.made(), source.bounds.rows_of(documents), titles)


def _joined_terms(stretches: list[_Stretch], known: Terms, own: Terms) -> Terms:
    """The patch's own vocabulary goes on from the base's, so their numbers agree."""
    parts = [(s.source.terms, s.rows) for s in stretches]
    parts += [(s.source.terms, s.titles) for s in stretches]
    streams = [terms.stream[terms.sentences.rows_of(rows)] for terms, rows in parts]
    sizes = [terms.sentences.sizes[rows] for terms, rows in parts]
    shapes = {
        name: np.concatenate([terms.shapes[name][rows] for terms, rows in parts])
        for name in own.shapes
    }
    return replace(
        own,
        stream=np.concatenate(streams),
        sentences=Bounds(np.concatenate(sizes)),
        names=known.names + own.names[len(known.names) :],
        shapes=shapes,
    )


def _phrases_of(stretch: _Stretch, width: int) -> sparse.csr_array:
    """Without a copy, and with empty columns for the phrases that its source lacks."""
    phrases = stretch.source.phrases
    offsets = phrases.indptr[stretch.rows.start : stretch.rows.stop + 1]
    own = slice(offsets[0], offsets[-1])
    entries = phrases.data[own], phrases.indices[own], offsets - own.start
    return sparse.csr_array(entries, shape=(len(offsets) - 1, width))
