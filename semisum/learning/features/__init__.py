"""Text in, arrays out. Learners see only this, and no reference label can be reached from it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

import numpy as np
import regex
from scipy import sparse

from semisum.core.arrays import Array, Bounds, run_starts
from semisum.core.corpus import Corpus
from semisum.core.threads import CORES, side_by_side
from semisum.learning.features import cache, generative, generic, relevance, wording
from semisum.learning.features.block import Feature
from semisum.learning.features.blocks import BLOCKS, structure, talk
from semisum.learning.features.content import Content
from semisum.learning.features.dense import Dense
from semisum.learning.features.statistics import Statistics
from semisum.text.terms import Vocabulary, analyse

T = TypeVar("T")
_NAME = regex.compile(r"[\p{Ll}\p{Lo},] ?(?<!\p{Ll})\p{Lu}")  # a capital inside a sentence
# Sentences. With more, two jobs at once would raise the peak of memory too far.
WORTH_THREADS = range(20_000, 300_000)
STRONGEST_MATCH = 0.6  # that one word of a description can give


class Features:
    """Everything is made when it is first used, so a method pays only for its own.

    A saved model gives the vocabulary, the statistics and the blocks that it learned with. A
    project gives the file of its cache, or what `amending.py` has made.
    """

    def __init__(
        self,
        corpus: Corpus,
        vocabulary: Vocabulary | None = None,
        statistics: Statistics | None = None,
        blocks: Iterable[str] = BLOCKS,
        file: Path | None = None,
        made: cache.Made | None = None,
    ) -> None:
        self.corpus = corpus.without_references()
        self.bounds = corpus.bounds
        self.blocks = list(blocks)
        self.statistics = statistics or Statistics()  # of the blocks and the phrases
        # Apart, because the cache keeps the others, and no description belongs there.
        self.method_statistics = statistics or Statistics()
        self._cache = cache.Cache(file, self.corpus, self.blocks)
        self._ready = made or self._cache.load()
        if self._ready:
            self.terms = self._ready.terms
            self.statistics.arrays.update(self._ready.statistics)
        else:
            titles = [document.title for document in corpus.documents]
            self.terms = analyse(corpus.texts() + titles, vocabulary)

    @property
    def words(self) -> Array:
        """How many each sentence has."""
        return self._of_sentences(self.terms.sentences.sizes)

    def count(self, phrases: Iterable[Sequence[str]]) -> Array:
        """How often each sentence holds one of these words or word pairs."""
        return self._of_sentences(self.terms.count(phrases))

    def shape(self, name: str) -> Array:
        """How many of each sentence's words have this shape, such as "acronym"."""
        return self._of_sentences(self.terms.shapes[name])

    def _of_sentences(self, values: Array) -> Array:
        """The analysed text is every sentence, and then every title."""
        return values[: self.bounds.total]

    @cached_property
    def content(self) -> Content:
        return Content(self.terms, self.bounds, self.method_statistics)

    @cached_property
    def spoken(self) -> Array:
        """The rows of the documents that have speakers or times."""
        is_talk = list(map(talk.is_talk, self.corpus.documents))
        return np.repeat(is_talk, self.bounds.sizes)

    @cached_property
    def paragraphs(self) -> Bounds:
        numbers = np.concatenate([document.paragraphs for document in self.corpus.documents])
        return Bounds.from_starts(run_starts(numbers) | (self.bounds.index == 0))

    @cached_property
    def structure(self) -> dict[str, Array]:
        """The columns of the blocks that other features are made from."""
        return {name: feature.values for name, feature in self._base_features.items()}

    @cached_property
    def _base_features(self) -> dict[str, Feature]:
        features = chain.from_iterable(self._base_blocks.values())
        return {feature.name: feature for feature in features}

    @cached_property
    def _base_blocks(self) -> dict[str, list[Feature]]:
        blocks = (structure.BLOCK, talk.BLOCK)
        if self._ready:
            return {block.name: self._ready.dense.single_columns(block.name) for block in blocks}
        return {block.name: block.measure(self) for block in blocks}

    @cached_property
    def generic_terms(self) -> dict[str, Array]:
        return generic.terms(self.structure, self.spoken, self.statistics)

    @cached_property
    def generic_score(self) -> Array:
        return self._ready.generic_score if self._ready else generic.total(self.generic_terms)

    def meaning(self, name: str) -> str:
        """Of one of the `structure` columns."""
        return self._base_features[name].meaning

    @cached_property
    def phrases(self) -> sparse.csr_array:
        if self._ready:
            return self._ready.phrases
        return wording.phrases(self.terms, self.bounds.total, self.statistics)

    @cached_property
    def spread(self) -> Array:
        return wording.spread(self.phrases)

    @cached_property
    def dense(self) -> Dense:
        if self._ready:
            return self._ready.dense
        self.prepare()
        measured = self._run(partial(self._measure, name) for name in self.blocks)
        dense = Dense.of(dict(zip(self.blocks, measured, strict=True)), self.phrases.shape[1])
        self._cache.save(self._made_with(dense))
        return dense

    def made(self) -> cache.Made:
        return self._made_with(self.dense)

    def _made_with(self, dense: Dense) -> cache.Made:
        statistics = self.statistics.arrays
        return cache.Made(self.terms, self.phrases, self.generic_score, dense, statistics)

    def prepare(self) -> None:
        """Make what every fit by the default method needs, which is quicker than one by one."""
        self._run([lambda: self.generic_score, lambda: self.phrases])

    def _run(self, jobs: Iterable[Callable[[], T]]) -> list[T]:
        return side_by_side(jobs, CORES if self.bounds.total in WORTH_THREADS else 1)

    def _measure(self, block: str) -> list[Feature]:
        if block in self._base_blocks:
            return self._base_blocks[block]
        return BLOCKS[block].measure(self)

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

    @property
    def confidences(self) -> Array:
        """The speech recognizer's."""
        values = self.corpus.column(lambda document: document.confidences)
        return self._filled("confidences", values)[:, 0]

    def acoustics(self, width: int) -> Array:
        values = self.corpus.column(lambda document: document.acoustics, width)
        return self._filled("acoustics", values)

    def _filled(self, name: str, values: Array) -> Array:
        """A sentence without a value has the corpus's mean."""
        known = ~np.isnan(values)
        counts = np.maximum(1, known.sum(axis=0))
        keep = self.method_statistics.keep
        mean = keep(f"{name} mean", lambda: np.nansum(values, axis=0) / counts)
        return np.where(known, values, mean)

    def match(self, description: str, statistics: Statistics) -> Array:
        """From 0 to 1, how well each sentence matches. A word counts for more the rarer it is."""
        missed = np.ones(self.bounds.total)
        for phrase in self.terms.keywords(description):
            found = self.count([phrase]) > 0
            share = statistics.keep(f"share with {' '.join(phrase)}", found.mean)
            missed[found] *= max(1 - STRONGEST_MATCH, float(share) ** 0.5)
        return 1 - missed

    def phrase_names(self, columns: Array) -> list[str]:
        codes = self.statistics.arrays[wording.CODES][columns]
        return [wording.phrase_name(self.terms, code) for code in codes.tolist()]

    @cached_property
    def is_telling(self) -> Array:
        """A mask of the phrases that mean something to a person who sees them alone."""
        return wording.is_telling(self.terms, self.statistics.arrays[wording.CODES])

    def content_terms(self, row: int) -> set[int]:
        terms = self.terms.stream[self.terms.sentences.rows(row)]
        return set(terms[~self.terms.is_stop[terms]].tolist())
