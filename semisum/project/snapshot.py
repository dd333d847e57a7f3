"""A project at one moment. A call or a page reads one of these, and nothing in it ever changes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from semisum.core.corpus import Corpus
from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.kinds import Kinds
from semisum.core.labels import UNLABELED
from semisum.labeling import checks, editing
from semisum.labeling.actions import FIRST_QUESTION, Action
from semisum.labeling.annotator import Annotator
from semisum.labeling.answers import Answers, Vote
from semisum.labeling.assignment import Assignment
from semisum.labeling.log import Log
from semisum.learning.features import amending
from semisum.learning.methods import DEFAULT_METHOD
from semisum.learning.model import Model
from semisum.learning.selection import AUTO, Length
from semisum.learning.summarizer import Ranking, Settings, Summarizer
from semisum.project import questions
from semisum.project.home import caches_of
from semisum.project.questions import Questions
from semisum.project.settings import (
    AUTOMATIC,
    BASE,
    DESCRIPTION,
    DRAWN,
    ENCODER,
    METHOD,
    OVERLAP,
    REACH,
    SUMMARY_SENTENCES,
    Setting,
)
from semisum.project.store import QUESTIONS, Head

T = TypeVar("T")


class CorpusVersion(NamedTuple):
    """Equal ones stand for the same sentences, of which the same are set aside."""

    project: str
    revision: str
    documents: int
    kinds: Kinds


@dataclass(frozen=True, eq=False)
class Snapshot:
    """It holds every question, and is turned to one of them: `of` turns it to another."""

    id: str  # the project's
    path: Path
    head: Head
    as_added: list[Document]  # before any split or join
    recorded: frozenset[str]  # the documents that have a recording
    corpus: Corpus
    log: Log
    all_answers: Mapping[str, Answers]  # by the question's key
    summarizers: Mapping[str, Summarizer]  # the same one wherever the same kinds are wanted
    question: str  # its key
    waits_for_encoder: bool = True  # or else it goes by words, as a page does meanwhile

    @classmethod
    def empty(cls, id: str, path: Path) -> "Snapshot":
        """It has no question until it is advanced."""
        return cls(id, path, Head({}), [], frozenset(), Corpus([]), Log(), {}, {}, "")

    def advanced(self, head: Head, documents: list[Document], actions: list[Action]) -> "Snapshot":
        """With later rows of the file. No action may revise what this one already has."""
        log, given, withdrawn = self.log.extended(actions)
        corpus = self.corpus
        as_added = self.as_added
        if documents:
            corpus = Corpus(corpus.documents + editing.apply(documents, given))
            as_added = as_added + documents
        answers = {}
        for key in head.settings[QUESTIONS]:
            if key in self.all_answers:
                answers[key] = self.all_answers[key].updated(corpus, given, withdrawn)
            else:
                answers[key] = Answers(corpus, key).updated(corpus, log.of_question(key))
        base = partial(amending.base_of, as_added, head.settings.get(BASE.name))
        summarizers = self._summarizers_for(corpus, answers, base)
        rest = corpus, log, answers, summarizers, next(iter(answers))
        return Snapshot(self.id, self.path, head, as_added, self.recorded, *rest)

    def _summarizers_for(
        self, corpus: Corpus, all_answers: Mapping[str, Answers], base: Callable[[], list[Document]]
    ) -> dict[str, Summarizer]:
        by_kinds = {s.kinds: s for s in self.summarizers.values() if s.corpus is corpus}
        summarizers = {}
        for key, answers in all_answers.items():
            if answers is self.all_answers.get(key):
                kinds = self.summarizers[key].kinds
            else:
                kinds = corpus.wanted_kinds(answers.training)
            if kinds not in by_kinds:
                by_kinds[kinds] = Summarizer(corpus, caches_of(self.path), kinds, base())
            summarizers[key] = by_kinds[kinds]
        return summarizers

    def revised(self, head: Head, action: Action) -> "Snapshot":
        """With an action that changes how the earlier ones are read."""
        start = replace(Snapshot.empty(self.id, self.path), recorded=self.recorded)
        return start.advanced(head, self.as_added, [*self.log.stored.values(), action])

    def of(self, question: str | None) -> "Snapshot":
        """The same moment, turned to the question with this key. None stands for the first."""
        key = next(iter(self.questions)) if question is None else question
        if key not in self.questions:
            raise SemisumError("That question has been deleted.")
        return self if key == self.question else replace(self, question=key)

    def named(self, name: str | None) -> "Snapshot":
        """The same, by the question's name."""
        return self.of(None if name is None else questions.required(self.questions, name))

    def of_each(self) -> list["Snapshot"]:
        return [self.of(key) for key in self.questions]

    @property
    def questions(self) -> Questions:
        saved: Questions = self.head.settings[QUESTIONS]
        return saved

    @property
    def name(self) -> str:
        """The question's."""
        return str(self.questions[self.question][questions.NAME])

    @property
    def is_untouched(self) -> bool:
        """Whether the project has only the question that it started with, and that was not used."""
        default = questions.ONLY_THE_DEFAULT
        just_a_summary = questions.with_setting(default, FIRST_QUESTION, DESCRIPTION.name, "")
        return self.questions in (default, just_a_summary) and not self.answers.votes

    @property
    def answers(self) -> Answers:
        return self.all_answers[self.question]

    @property
    def actions(self) -> list[Action]:
        return self.log.of_question(self.question)

    @property
    def summarizer(self) -> Summarizer:
        return self.summarizers[self.question]

    @property
    def corpus_version(self) -> CorpusVersion:
        return CorpusVersion(self.id, self.head.revision, len(self.as_added), self.summarizer.kinds)

    def setting(self, setting: Setting[T]) -> T:
        saved = self.head.settings if setting.is_shared else self.questions[self.question]
        value: T = saved.get(setting.name, setting.default)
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
        return self.corpus_version, self.answers.version, self.fit_settings

    def length(self, given: Length | None = None) -> Length:
        """Of a summary: the one given, or else the question's number of sentences."""
        length = (given or Length()).or_else(self.setting(SUMMARY_SENTENCES))
        return replace(length, reach=self.setting(REACH))

    @property
    def is_automatic(self) -> bool:
        """A described question takes every match, until someone chooses a number of sentences."""
        if self.setting(METHOD) != DEFAULT_METHOD:  # no other has chances
            return False
        if (chosen := self.setting(AUTOMATIC)) is not None:
            return chosen
        has_number = SUMMARY_SENTENCES.name in self.questions[self.question]
        return bool(self.setting(DESCRIPTION).strip()) and not has_number

    @property
    def shown_length(self) -> Length:
        """In the app and in the table."""
        return self.length(Length(AUTO) if self.is_automatic else None)

    def ranking_for(self, length: Length) -> Ranking:
        return self.ranking(DEFAULT_METHOD if length.is_automatic else None)

    def ranking(self, method: str | None = None) -> Ranking:
        settings = self.fit_settings_for(method)
        return self.summarizer.rank_once(self.answers.training, settings, self.question)

    def model(self) -> Model:
        sentences = self.setting(SUMMARY_SENTENCES)
        model = Model.train(self.summarizer, self.answers.training, self.fit_settings, sentences)
        reach = self.setting(REACH)
        return replace(model, question=self.name, automatic=self.is_automatic, reach=reach)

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


def models_of(snapshots: Iterable[Snapshot]) -> bytes:
    """One model file for these questions."""
    first, *others = (snapshot.model() for snapshot in snapshots)
    return first.to_bytes(*others)
