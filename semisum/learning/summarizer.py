"""The one loop that the app, the commands and the library share: answers in, a ranking out."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from semisum.core.arrays import Array, Part
from semisum.core.corpus import Corpus
from semisum.core.documents import Document, Summary
from semisum.core.errors import SemisumError
from semisum.core.kinds import BODY_ONLY, KIND_NAMES, Kinds
from semisum.core.labels import IN, SKIPPED, UNLABELED, is_label, no_answers
from semisum.core.terminal import Progress
from semisum.core.threads import one_thread
from semisum.formats.documents.plain import from_text
from semisum.learning.features import Features, amending
from semisum.learning.features.meaning import Meaning
from semisum.learning.methods import DEFAULT_METHOD, find
from semisum.learning.methods.calibration import NO_CHANCE, Calibration
from semisum.learning.methods.fit import Fit, Learner, Reason, fixed
from semisum.learning.reading import ALL_BUT_ONE, Reader
from semisum.learning.repeats import Repeats
from semisum.learning.scope import Scope
from semisum.learning.selection import IsParaphrase, Length, SentenceCount, select, without_copies
from semisum.learning.suggestions import Strategy, suggested
from semisum.meaning.vectors import Hands, keep_only
from semisum.text.sentences import has_words

MAX_DESCRIPTION = 500


@dataclass(frozen=True)
class Settings:
    """Everything besides the text and the answers that a fit depends on."""

    method: str = DEFAULT_METHOD
    description: str = ""  # what the user is after, such as "costs, delays, risks"
    encoder: str | None = None  # as the project's setting; None is for words alone

    def __post_init__(self) -> None:
        find(self.method)
        if not isinstance(self.description, str) or len(self.description) > MAX_DESCRIPTION:
            raise SemisumError(f"A description is text of at most {MAX_DESCRIPTION} characters.")

    def as_needed(self, answers: Array) -> "Settings":
        """Without the encoder where it adds nothing, so that a plain summary never waits for it."""
        is_steered = bool(self.description.strip()) or is_label(answers).any()
        is_needed = is_steered and find(self.method).uses_meaning
        return self if is_needed else replace(self, encoder=None)


class Caches(NamedTuple):
    """Where slow work is kept for the next process."""

    features: Path | None = None  # a file
    vectors: Path | None = None  # a folder

    def forget_all_but(self, corpus: Corpus) -> None:
        """Both hold traces of documents that have been removed."""
        if self.features:
            self.features.unlink(missing_ok=True)
        if self.vectors:
            keep_only(self.vectors, corpus.texts())


NO_CACHES = Caches()


@dataclass(frozen=True, eq=False)
class Ranking:
    """Rows and answers are the whole corpus's, whatever is set aside."""

    summarizer: "Summarizer"
    answers: Array
    scoped: Fit  # to the summarizer's scope

    @property
    def corpus(self) -> Corpus:
        return self.summarizer.corpus

    @cached_property
    def fit(self) -> Fit:
        return self.summarizer.scope.widened(self.scoped)

    def scores(self, id: str) -> Array:
        return self.fit.scores_of(self._part(id))

    def chances(self, id: str) -> Array:
        """That each sentence is wanted. One that is labeled, or is set aside, is certain."""
        return self._chances(self.corpus.rows(id), self.scores(id))

    @cached_property
    def all_chances(self) -> Array:
        return self._chances(slice(None), self.fit.scores)

    def matches(self, reach: int = 0) -> Array:
        """A mask of the rows that are probably wanted, which automatic summaries are made of."""
        return self.all_chances >= self.least_chance(reach)

    def least_chance(self, reach: int) -> float:
        return self._calibration.least_chance(reach)

    def log_odds(self, scores: Array) -> Array:
        """Of these scores, whatever their sentences' labels are."""
        return self._calibration.log_odds(scores)

    def _part(self, id: str) -> Part:
        return self.corpus.bounds.part([self.corpus.number(id)])

    @property
    def _calibration(self) -> Calibration:
        if self.scoped.calibration is None:
            raise SemisumError(
                "This method gives scores, and no chances, so it has no automatic length. "
                f"Give a number of sentences, or use {DEFAULT_METHOD}."
            )
        return self.scoped.calibration

    def _chances(self, rows: slice, scores: Array) -> Array:
        answers = self.answers[rows]
        chances = self._calibration.chances(scores) * self.summarizer.scope.holds[rows]
        return np.where(is_label(answers), answers, chances)

    def summary(self, id: str, length: Length, scores: Array | None = None) -> Summary:
        """By its own scores of the document's sentences, unless others are given."""
        document = self.corpus[id]
        scores = self.scores(id) if scores is None else scores
        answers = self.answers[self.corpus.rows(id)]
        sentences = [
            replace(document.sentence(i), score=float(scores[i]), picked=bool(answers[i] == IN))
            for i in self.chosen(id, length, scores)
        ]
        return Summary(id, sentences)

    def chosen(self, id: str, length: Length, scores: Array) -> list[int]:
        """The indices of a summary's sentences."""
        rows = self.corpus.rows(id)
        answers = self.answers[rows]
        if not length.is_automatic:
            return self._best(id, length, scores, answers)
        matches = self._chances(rows, scores) >= self.least_chance(length.reach)
        return without_copies(self.corpus[id], scores, answers, matches)

    def _best(self, id: str, length: Length, scores: Array, answers: Array) -> list[int]:
        scope = self.summarizer.scope
        indices = scope.indices(self.corpus.number(id))
        first = scope.corpus.rows(id).start
        terms = self.summarizer.features.content_terms
        chosen = select(
            scope.corpus[id],
            scores[indices],
            answers[indices],
            length,
            lambda index: terms(first + index),
            self._paraphrases(first + np.arange(len(indices))),
        )
        return list(indices[chosen].tolist())

    def _paraphrases(self, rows: Array) -> IsParaphrase | None:
        """Among these rows of the scope. Only a fit that has waited for the encoder knows them."""
        if self.scoped.meaning is None:
            return None
        repeats = Repeats(self.summarizer.features, self.scoped.meaning, rows)
        return lambda index, earlier: repeats.adds_nothing(rows[index], rows[earlier])

    def summaries(self, length: Length, ids: Iterable[str] | None = None) -> list[Summary]:
        if ids is None:
            _ = self.fit.scores  # one pass over the corpus, and not one for each document
            ids = (document.id for document in self.corpus.documents)
        return [self.summary(id, length) for id in ids]

    def suggest(self, allowed: Array) -> Iterator[Array]:
        """The rows to ask about, a document at a time, from the documents in a mask."""
        order = np.argsort(-self.corpus.check_draws)  # random, and the same in every process
        return self.ask(suggested, order[allowed[order]])

    def ask(self, strategy: Strategy, order: Array) -> Iterator[Array]:
        """The same by any strategy, from these documents."""
        scope = self.summarizer.scope
        batches = strategy(self.scoped, scope.narrowed(self.answers), scope.corpus.bounds, order)
        return (scope.rows[rows] for rows in batches)

    def why(self, row: int) -> list[Reason]:
        return _strongest_first(self.fit.explanation.why(row) if self.fit.explanation else [])

    def learned(self) -> list[Reason]:
        return _strongest_first(self.fit.explanation.learned() if self.fit.explanation else [])


def _strongest_first(reasons: list[Reason]) -> list[Reason]:
    return sorted((r for r in reasons if r.effect), key=lambda reason: -abs(reason.effect))


class _Fitted(NamedTuple):
    settings: Settings
    answers: Array
    fit: Fit
    learner: Learner | None  # held, so that the question's next label need not prepare it again


class Summarizer:
    """Fits any method on one corpus, and keeps what can be prepared ahead of the answers.

    Its features, its meaning and its learners know only the sentences in its scope.
    """

    def __init__(
        self,
        documents: Corpus | Iterable[Document],
        caches: Caches = NO_CACHES,
        kinds: Kinds = BODY_ONLY,
        base: Sequence[Document] = (),
    ) -> None:
        """`base` is from `amending.base_of`. A document that has not changed is the same object."""
        self.corpus = documents if isinstance(documents, Corpus) else Corpus(documents)
        self.caches = caches
        self.kinds = kinds
        self._base = Corpus(base)
        self._reader = Reader(caches.vectors)
        self._prepared = WeakValueDictionary[Settings, Learner]()  # while one of these holds them
        self._latest: dict[tuple[str, str], _Fitted] = {}  # by question and method
        # Two, because a replay of the labels starts with none, and so with no encoder.
        self._recent = deque[Learner](maxlen=2)
        self._lock = threading.RLock()  # features are made as they are needed, and only once

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.corpus, self.kinds)

    @cached_property
    def features(self) -> Features:
        pairs = zip_longest(self.corpus.documents, self._base.documents)
        is_changed = np.array([now is not before for now, before in pairs])
        if not (self._base.documents and is_changed.any()):
            return Features(self.scope.corpus, file=self.caches.features)
        base = Features(Scope(self._base, self.kinds).corpus, file=self.caches.features)
        return amending.amended(base, self.scope.corpus, is_changed)

    @property
    def whole(self) -> "Summarizer":
        """One that sets nothing aside, to search with."""
        return self if self.scope.is_whole else self._of_all_kinds

    @cached_property
    def _of_all_kinds(self) -> "Summarizer":
        return Summarizer(self.corpus, Caches(vectors=self.caches.vectors), frozenset(KIND_NAMES))

    def meaning(self, encoder: str | None) -> Meaning | None:
        """It waits for the encoder to read whatever it has not read before."""
        return self._reader.meaning(encoder, self._features_once())

    def read_ahead(self, encoder: str, progress: Progress, hands: Hands = ALL_BUT_ONE) -> bool:
        """So that no call has to wait for that. It tells whether there is any meaning."""
        if self._reader.read_ahead(encoder, self._features_once(), progress, hands) is None:
            return False
        if self.whole is not self:
            self.whole.read_ahead(encoder, progress, hands)
        return True

    def make_features(self) -> None:
        """All that the first suggestion needs."""
        with self._lock:
            self.features.made()

    def _features_once(self) -> Features:
        with self._lock:
            return self.features

    @one_thread()
    def rank(self, answers: Array | None = None, settings: Settings | None = None) -> Ranking:
        settings = settings or Settings()
        if answers is None:
            answers = no_answers(self.corpus.bounds.total)
        if not self.corpus.documents:
            return self.unranked(answers)
        seen = self.scope.narrowed(answers)
        with self._lock:
            return Ranking(self, answers, self.learner(settings.as_needed(seen)).fit(seen))

    def rank_once(self, answers: Array, settings: Settings, question: str = "") -> Ranking:
        """The same, but it is not fitted again while a question's answers and settings stay."""
        slot = question, settings.method
        taught = np.where(answers == SKIPPED, UNLABELED, answers)  # a skip teaches nothing
        with self._lock:
            latest = self._latest.get(slot)
            if latest and latest.settings == settings and np.array_equal(latest.answers, taught):
                return Ranking(self, answers, latest.fit)
            ranking = self.rank(answers, settings)
            learner = self._prepared.get(settings.as_needed(self.scope.narrowed(answers)))
            self._latest[slot] = _Fitted(settings, taught, ranking.scoped, learner)
            return ranking

    def unranked(self, answers: Array) -> Ranking:
        bounds = self.scope.corpus.bounds
        even = fixed(np.zeros(bounds.total))
        return Ranking(self, answers, Fit(bounds, even, even, calibration=NO_CHANCE))

    def learner(self, settings: Settings) -> Learner:
        with self._lock:
            learner = self._prepared.get(settings)
            if learner is None:
                method = find(settings.method)
                given = {"meaning": self.meaning(settings.encoder)} if method.uses_meaning else {}
                learner = method.prepare(self.features, settings.description, **given)
                self._prepared[settings] = learner
                self._recent.append(learner)
            return learner


def summarize(
    text: str,
    sentences: SentenceCount | None = None,
    *,
    words: int | None = None,
    ratio: float | None = None,
    method: str = DEFAULT_METHOD,
) -> Summary:
    """Summarize one text with no labels and no project. The default is three sentences."""
    length = Length(sentences, words, ratio)
    settings = Settings(method)
    return summarize_text(
        text, lambda documents: Summarizer(documents).rank(None, settings), length
    )


def summarize_text(text: str, rank: Callable[[list[Document]], Ranking], length: Length) -> Summary:
    id = "text"
    if not has_words(text):
        return Summary(id, [])
    return rank([from_text(id, text)]).summary(id, length)
