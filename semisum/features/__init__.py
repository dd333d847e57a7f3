"""Text in, arrays out. Learners see these arrays and document boundaries, and nothing else."""

from functools import cached_property
from pathlib import Path

import numpy as np
import regex
from scipy import sparse

from semisum.arrays import Array, Bounds, one_thread
from semisum.corpus import Corpus
from semisum.features import cache, generative, relevance, talk, wording
from semisum.features.content import Content
from semisum.features.statistics import Statistics
from semisum.features.structure import prior_terms, structure_columns
from semisum.features.wide import STRUCTURAL, Wide, wide_matrix
from semisum.text.terms import Vocabulary, analyse

_NAME = regex.compile(r"[\p{Ll}\p{Lo},] ?(?<!\p{Ll})\p{Lu}")  # a capital inside a sentence


class Features:
    """Each block is made when it is first used, so a method pays only for its own.

    A saved model gives the vocabulary and the statistics of the corpus that it learned from. A
    project gives the file of its cache.
    """

    def __init__(
        self,
        corpus: Corpus,
        vocabulary: Vocabulary | None = None,
        statistics: Statistics | None = None,
        file: Path | None = None,
    ) -> None:
        self.corpus, self.bounds, self._cached = corpus, corpus.bounds, None
        self._file = file if self.bounds.total >= cache.MIN_SENTENCES else None
        if self._file:
            self._key = cache.key_of(corpus)
            self._cached = cache.load(self._file, self._key)
        if self._cached:
            self.terms, self.phrases, self.prior, self.wide, saved = self._cached
            self.statistics = Statistics(saved)
        else:
            titles = [document.title for document in corpus.documents]
            self.terms = analyse(corpus.texts() + titles, vocabulary)
            self.statistics = statistics or Statistics()

    @cached_property
    def content(self) -> Content:
        return Content(self.terms, self.bounds, self.statistics)

    @cached_property
    def spoken(self) -> Array:
        return talk.spoken(self.corpus)

    @cached_property
    def paragraphs(self) -> Bounds:
        numbers = np.concatenate([document.paragraphs for document in self.corpus.documents])
        return Bounds.from_starts((np.diff(numbers, prepend=-1) != 0) | (self.bounds.index == 0))

    @cached_property
    def structure(self) -> dict[str, Array]:
        if self._cached:
            named = zip(self.wide.blocks, self.wide.names, self.wide.matrix.T, strict=True)
            return {name: column for block, name, column in named if block in STRUCTURAL}
        # Not `self.content`, which would stay: it is the largest thing here, and soon made again.
        content = Content(self.terms, self.bounds, self.statistics)
        columns = structure_columns(self.terms, content, self.paragraphs)
        if self.statistics.keep("has talk", self.spoken.any):
            words = self.terms.sentences.sizes[: self.bounds.total]
            columns |= talk.talk_columns(self.corpus, words)
        return columns

    @cached_property
    def prior_terms(self) -> dict[str, Array]:
        return prior_terms(self.structure, self.spoken, self.statistics)

    @cached_property
    def prior(self) -> Array:
        return np.asarray(np.sum(list(self.prior_terms.values()), axis=0))

    @cached_property
    def phrases(self) -> sparse.csr_array:
        return wording.phrases(self.terms, self.bounds.total, self.statistics)

    @cached_property
    def spread(self) -> Array:
        return wording.spread(self.phrases)

    @cached_property
    def wide(self) -> Wide:
        with one_thread():
            wide = wide_matrix(
                self.structure, self.prior, self.phrases, self.spread, self.bounds, self.statistics
            )
        if self._file:
            parts = self.terms, self.phrases, self.prior, wide, self.statistics.arrays
            cache.save(self._file, self._key, cache.Cached(*parts))
        return wide

    @cached_property
    def language_model(self) -> Array:
        return generative.language_model(self.content)

    @cached_property
    def topical_mixture(self) -> Array:
        return generative.topical_mixture(self.content)

    @cached_property
    def latent_cosine(self) -> Array:
        return relevance.latent_cosine(self.content)

    @cached_property
    def names(self) -> Array:
        """How many named entities each sentence has, as far as capitals show them."""
        return np.array([len(_NAME.findall(text)) for text in self.corpus.texts()])

    def recorded(self, name: str, width: int = 1) -> Array:
        """One of speech's columns. A sentence without a value has the corpus's mean."""
        values = self.corpus.column(name, width)
        known = ~np.isnan(values)
        mean = self.statistics.keep(
            f"{name} mean", lambda: np.nansum(values, axis=0) / np.maximum(1, known.sum(axis=0))
        )
        return np.where(known, values, mean)

    def match(self, description: str) -> Array:
        """From 0 to 1, how well each sentence matches. A word counts for more the rarer it is."""
        missed = np.ones(self.bounds.total)
        for phrase in self.terms.keywords(description):
            found = self.terms.count([phrase])[: self.bounds.total] > 0
            share = self.statistics.keep(f"share with {' '.join(phrase)}", found.mean)
            missed[found] *= max(0.4, float(share) ** 0.5)
        return 1 - missed

    def phrase_names(self, columns: Array) -> list[str]:
        codes = self.statistics.arrays["phrases"][columns]
        return [wording.phrase_name(self.terms, code) for code in codes.tolist()]

    def content_terms(self, row: int) -> set[int]:
        terms = self.terms.stream[self.terms.sentences.rows(row)]
        return set(terms[~self.terms.is_stop[terms]].tolist())
