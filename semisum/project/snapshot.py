"""A project at one moment. A call or a page reads one of these, and nothing in it ever changes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from semisum.core.corpus import Corpus
from semisum.core.documents import Document
from semisum.core.kinds import Kinds
from semisum.core.labels import UNLABELED
from semisum.labeling import checks, editing
from semisum.labeling.actions import Action
from semisum.labeling.annotator import Annotator
from semisum.labeling.answers import Answers, Vote
from semisum.labeling.assignment import Assignment
from semisum.labeling.log import Log
from semisum.learning.model import Model
from semisum.learning.selection import Length
from semisum.learning.summarizer import Ranking, Settings, Summarizer
from semisum.project.home import caches_of
from semisum.project.settings import (
    DESCRIPTION,
    DRAWN,
    ENCODER,
    METHOD,
    OVERLAP,
    SUMMARY_SENTENCES,
    Setting,
)
from semisum.project.store import Head

T = TypeVar("T")


class CorpusVersion(NamedTuple):
    """Equal ones stand for the same sentences, of which the same are set aside."""

    project: str
    revision: str
    documents: int
    kinds: Kinds


@dataclass(frozen=True, eq=False)
class Snapshot:
    id: str  # the project's
    path: Path
    head: Head
    as_added: list[Document]  # before any split or join
    recorded: frozenset[str]  # the documents that have a recording
    summarizer: Summarizer  # shared with other snapshots of the same sentences
    log: Log
    answers: Answers
    waits_for_encoder: bool = True  # or else it goes by words, as a page does meanwhile

    @classmethod
    def empty(cls, id: str, path: Path) -> "Snapshot":
        summarizer = Summarizer([])
        return cls(
            id, path, Head({}), [], frozenset(), summarizer, Log(), Answers(summarizer.corpus)
        )

    def advanced(self, head: Head, documents: list[Document], actions: list[Action]) -> "Snapshot":
        """With later rows of the file. No action may revise what this one already has."""
        log, given, withdrawn = self.log.extended(actions)
        summarizer = self.summarizer
        as_added = self.as_added
        if documents:
            edited = editing.apply(documents, given)
            summarizer = Summarizer(self.corpus.documents + edited, caches_of(self.path))
            as_added = as_added + documents
        answers = self.answers.updated(summarizer.corpus, given, withdrawn)
        kinds = summarizer.corpus.wanted_kinds(answers.training)
        if kinds != summarizer.kinds:
            summarizer = Summarizer(summarizer.corpus, summarizer.caches, kinds)
        return Snapshot(self.id, self.path, head, as_added, self.recorded, summarizer, log, answers)

    def revised(self, head: Head, action: Action) -> "Snapshot":
        """With an action that changes how the earlier ones are read."""
        start = replace(Snapshot.empty(self.id, self.path), recorded=self.recorded)
        return start.advanced(head, self.as_added, [*self.log.stored.values(), action])

    @property
    def corpus(self) -> Corpus:
        return self.summarizer.corpus

    @property
    def corpus_version(self) -> CorpusVersion:
        return CorpusVersion(self.id, self.head.revision, len(self.as_added), self.summarizer.kinds)

    def setting(self, setting: Setting[T]) -> T:
        value: T = self.head.settings.get(setting.name, setting.default)
        return value

    @property
    def encoder(self) -> str | None:
        return self.setting(ENCODER) if self.waits_for_encoder else None

    @property
    def fit_settings(self) -> Settings:
        return self.fit_settings_for(None)

    def fit_settings_for(self, method: str | None) -> Settings:
        """With the project's method, unless another is named."""
        return Settings(method or self.setting(METHOD), self.setting(DESCRIPTION), self.encoder)

    @property
    def fit_version(self) -> object:
        """Equal ones give equal scores."""
        return self.corpus_version, self.head.last_action, self.fit_settings

    def length(self, given: Length | None = None) -> Length:
        """Of a summary: the one given, or else the project's."""
        return (given or Length()).or_else(self.setting(SUMMARY_SENTENCES))

    def ranking(self, method: str | None = None) -> Ranking:
        return self.summarizer.rank_once(self.answers.training, self.fit_settings_for(method))

    def model(self) -> Model:
        sentences = self.setting(SUMMARY_SENTENCES)
        return Model.train(self.summarizer, self.answers.training, self.fit_settings, sentences)

    def annotator(self, name: str) -> Annotator:
        return Annotator(self.log.spelling(name), self.log, self.answers)

    def assignment(self, annotator: str | None) -> Assignment:
        """With no name, everyone's answers count as one person's."""
        own = self.answers.training
        by_others = np.zeros(0, dtype=int)
        if annotator is not None:
            own = self.annotator(annotator).own()
            annotators = self.answers.annotators
            by_others = np.flatnonzero((annotators > 1) | ((annotators == 1) & (own == UNLABELED)))
        set_aside = checks.set_aside(self.answers, self.setting(DRAWN))
        return Assignment(self.corpus, own, by_others, set_aside, self.setting(OVERLAP))

    def oldest_first(self, votes: Iterable[tuple[int, Vote]]) -> list[tuple[int, Vote]]:
        """Votes with their rows, in the order in which they were given."""
        age = {key: number for number, key in enumerate(self.log.standing)}

        def order(item: tuple[int, Vote]) -> tuple[int, int]:
            row, vote = item
            return age[vote.action.key], row

        return sorted(votes, key=order)
