"""An open project file, what it holds at this moment, and its current fit."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self, TypeVar

from semisum import saving
from semisum.answers import Answers
from semisum.arrays import Array
from semisum.corpus import Corpus
from semisum.errors import SemisumError
from semisum.methods import DEFAULT_METHOD
from semisum.selection import DEFAULT_SENTENCES, Length
from semisum.store import Store
from semisum.summarizer import Ranking, Settings, Summarizer

T = TypeVar("T")
StrPath = str | os.PathLike[str]

DEFAULT_ANNOTATOR = "me"
MAX_GUIDELINES = 10_000


class Version(NamedTuple):
    """Equal versions give equal scores."""

    documents: tuple[int, int]  # how many there are, and how often they were revised
    actions: int
    settings: Settings


class State(NamedTuple):
    """The project at one moment."""

    version: Version
    summarizer: Summarizer
    answers: Array


class Setting(Generic[T]):
    """An attribute that is saved in the project. `check` raises at a wrong value."""

    def __init__(self, default: T, check: Callable[[T], object]) -> None:
        self._default, self._check = default, check

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, project: "Base", _: type) -> T:
        with project._storing:
            value: T = project._store.settings().get(self._name, self._default)
        return value

    def __set__(self, project: "Base", value: T) -> None:
        self._check(value)
        plain: Any = type(self._default)  # NumPy's numbers are no JSON
        with project._storing:
            project._store.set(self._name, plain(value))


def _check_guidelines(text: str) -> None:
    if not isinstance(text, str) or len(text) > MAX_GUIDELINES:
        raise SemisumError(f"Guidelines are text of at most {MAX_GUIDELINES:,} characters.")


def _check_overlap(share: float) -> None:
    if not (isinstance(share, Real) and 0 <= share <= 1):
        raise SemisumError(f"The overlap is a share from 0 to 1, not {share!r}.")


class Base:
    method = Setting(DEFAULT_METHOD, Settings)
    description = Setting("", lambda text: Settings(description=text))  # what the user is after
    summary_sentences = Setting(DEFAULT_SENTENCES, Length)  # where a call names no length
    guidelines = Setting("", _check_guidelines)
    overlap = Setting(0.0, _check_overlap)  # the share of documents that every annotator labels

    def __init__(self, path: StrPath, *, create: bool = True) -> None:
        self.path = Path(path).expanduser().absolute()
        self._store, self._cache = Store(self.path, create), Path(f"{self.path}-cache")
        self.id: str = self._store.settings()["id"]
        self._revision, self._summarizer, self._answers = 0, Summarizer([]), Answers()
        self._ranked: tuple[Version, Ranking] | None = None
        # Two locks, so that a label never waits for a fit.
        self._storing, self._fitting = threading.RLock(), threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._storing:
            self._store.close()
            # Whoever still holds a closed project should not hold its features.
            self._summarizer, self._answers, self._ranked = Summarizer([]), Answers(), None

    def backup(self, path: StrPath) -> None:
        """Copy the project to a new file. That is safe while people are labeling."""
        target = Path(path).expanduser()
        if target.exists():
            raise SemisumError(f"{target} exists already. Choose another name.")
        with saving.draft_of(target) as draft, self._storing:
            self._store.copy_to(draft)

    def is_in_place(self) -> bool:
        """False once its file has been moved, deleted or replaced."""
        return self._store.is_in_place()

    @property
    def corpus(self) -> Corpus:
        with self._current() as corpus:
            return corpus

    def state(self) -> State:
        with self._current() as corpus:
            documents = len(corpus.documents), self._revision
            settings = Settings(self.method, self.description)
            version = Version(documents, self._answers.replayed, settings)
            return State(version, self._summarizer, self._answers.training.copy())

    def ranking(self) -> Ranking:
        with self._fitting:
            version, summarizer, answers = self.state()
            if self._ranked is None or self._ranked[0] != version:
                self._ranked = version, summarizer.rank(answers, version.settings)
            return self._ranked[1]

    @contextmanager
    def _current(self, write: bool = False) -> Iterator[Corpus]:
        """Catch up with the file, and hold still. With `write`, keep other programs out too."""
        with self._storing, self._store.transaction(write):
            known = self._summarizer.corpus.documents
            revision = self._store.settings().get("revision", 0)
            if revised := revision != self._revision:
                known, self._answers = [], Answers()
            if (added := self._store.documents(after=known[-1].id if known else None)) or revised:
                self._summarizer, self._revision = Summarizer(known + added, self._cache), revision
            corpus = self._summarizer.corpus
            self._answers.replay(self._store.actions(after=self._answers.replayed), corpus)
            yield corpus
