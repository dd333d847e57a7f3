"""An open project file, what it holds at this moment, and its current fit."""

import os
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from numbers import Real
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self, TypeVar

from semisum import editing, saving
from semisum.actions import new_key
from semisum.answers import Answers
from semisum.arrays import Array
from semisum.corpus import Corpus
from semisum.errors import SemisumError
from semisum.log import Log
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

    documents: tuple[int, str]  # how many there are, and their revision
    action: str | None  # the key of the last one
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
            value: T = project._store.setting(self._name, self._default)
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
        self.id = self._store.project
        self._forget()
        # Two locks, so that a label never waits for a fit.
        self._storing, self._fitting = threading.RLock(), threading.RLock()

    def _forget(self) -> None:
        self._revision = ""
        self._summarizer = Summarizer([])
        self._log = Log()
        self._answers = Answers()
        self._ranked: tuple[Version, Ranking] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._storing:
            self._store.close()
            self._forget()

    def free_memory(self) -> None:
        """Stay open, and read everything again when it is next needed."""
        with self._storing:
            self._forget()

    def backup(self, path: StrPath) -> None:
        """Copy the project to a new file. That is safe while people are labeling."""
        target = Path(path).expanduser()
        if target.exists():
            raise SemisumError(f"{target} exists already. Choose another name.")
        with saving.draft_of(target) as draft, self._storing:
            self._store.copy_to(draft)

    @classmethod
    def restore(cls, backup: StrPath, path: StrPath) -> Self:
        """Make a new project of a backup, which is left as it is."""
        source, target = Path(backup).expanduser(), Path(path).expanduser()
        if not source.is_file() or not source.stat().st_size:
            raise SemisumError(f"There is no backup at {str(source)!r}, or it is empty.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory() as folder,
            cls(shutil.copyfile(source, Path(folder, source.name))) as copy,
        ):
            # With its own id, it takes no answer that waits in a browser for the original.
            copy._store.set("id", new_key())
            copy.backup(target)
        return cls(target)

    def is_replaced(self) -> bool:
        """Whether its file has become another project's."""
        with self._storing:
            return self._store.is_replaced()

    @property
    def corpus(self) -> Corpus:
        with self._current() as corpus:
            return corpus

    def unchanged(self) -> AbstractContextManager[Corpus]:
        """Keep everyone else from changing the project, between a look at it and one change."""
        return self._current(write=True)

    def state(self) -> State:
        with self._current() as corpus:
            documents = len(corpus.documents), self._revision
            settings = Settings(self.method, self.description)
            version = Version(documents, self._log.last_key, settings)
            return State(version, self._summarizer, self._answers.training.copy())

    def ranking(self) -> Ranking:
        with self._fitting:
            version, summarizer, answers = self.state()
            ranked = self._ranked
            if not ranked or ranked[0] != version or ranked[1].summarizer is not summarizer:
                self._ranked = ranked = version, summarizer.rank(answers, version.settings)
            return ranked[1]

    @contextmanager
    def _current(self, write: bool = False) -> Iterator[Corpus]:
        """Catch up with the file, and hold still. With `write`, keep other programs out too."""
        with self._storing, self._store.transaction(write):
            self._catch_up()
            yield self._summarizer.corpus

    def _catch_up(self) -> None:
        revision = self._store.revision()
        if revision != self._revision or not self._store.holds(self._last_id(), self._log.last_key):
            self._forget()
            self._revision = revision
        added = self._store.documents(after=self._last_id())
        given, withdrawn = self._log.extend(self._store.actions(after=len(self._log.stored)))
        if added:
            known = self._summarizer.corpus.documents
            self._summarizer = Summarizer(known + editing.apply(added, given), self._cache)
        self._answers.update(self._summarizer.corpus, given, withdrawn)

    def _last_id(self) -> str | None:
        known = self._summarizer.corpus.documents
        return known[-1].id if known else None
