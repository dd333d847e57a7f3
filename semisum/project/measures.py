"""How good the model is: on check documents, on the labels, and on references."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from semisum.answers import CHECK
from semisum.arrays import IN, OUT, UNLABELED, Array
from semisum.assignment import check_order
from semisum.documents import Entry
from semisum.errors import SemisumError
from semisum.evaluation import comparison, quality
from semisum.evaluation.alignment import with_extracts
from semisum.evaluation.session import Curves, session_curves
from semisum.evaluation.simulation import simulate
from semisum.methods import METHODS
from semisum.project.base import DEFAULT_ANNOTATOR, State
from semisum.project.labels import Labels, check_name
from semisum.summarizer import Summarizer

if TYPE_CHECKING:
    import pandas as pd


class Evidence(NamedTuple):
    """What a session is measured by."""

    state: State
    order: list[int]  # the labeled rows, oldest first
    checks: Array


class Measures(Labels):
    def next_check(self, annotator: str = DEFAULT_ANNOTATOR) -> str | None:
        """A randomly drawn document to read blind, the same until it is checked; or None."""
        with self._current(write=True) as corpus:
            drawn = self._store.settings().get("drawn", {})
            touched = corpus.bounds.sum(self._answers.voters) > 0
            checked = self._answers.checks[corpus.bounds.starts] != UNLABELED
            order = check_order(corpus, touched & ~checked, zlib.crc32(self.id.encode()))
            waiting = [corpus.documents[number].id for number in order if not checked[number]]
            if drawn.get(annotator) not in waiting:
                drawn[annotator] = next((id for id in waiting if id not in drawn.values()), None)
                self._store.set("drawn", drawn)
            document: str | None = drawn[annotator]
            return document

    def check(
        self,
        document: str,
        indices: Iterable[int],
        annotator: str = DEFAULT_ANNOTATOR,
        key: str | None = None,
    ) -> None:
        """Give a document's whole summary. It is measured on, and never trained on."""
        check_name(annotator)
        with self._current(write=True) as corpus:
            rows = corpus.rows(document)
            picks = {corpus.row(document, index) - rows.start for index in indices}
            if (self._answers.training[rows] >= 0).any():
                raise SemisumError(f"The model has learned from {document!r}. Check another.")
            spans = enumerate(corpus[document].spans.tolist())
            entries = [Entry(document, a, b, IN if i in picks else OUT) for i, (a, b) in spans]
            self._append(entries, CHECK + annotator, key)

    def checks(self, annotator: str = DEFAULT_ANNOTATOR) -> dict[str, list[int]]:
        """The annotator's picks in each document that they have checked."""
        with self._current() as corpus:
            own, bounds = self._answers.own(CHECK + annotator), corpus.bounds
            return {
                corpus.documents[number].id: (own[bounds.rows(number)] == IN).nonzero()[0].tolist()
                for number in (own[bounds.starts] != UNLABELED).nonzero()[0].tolist()
            }

    def quality(self) -> quality.Quality:
        """How good the summaries are on the check documents, and whether to stop labeling."""
        (version, summarizer, answers), order, checks = self.evidence()
        sentences, settings = self.summary_sentences, version.settings
        with self._fitting:
            ranking = summarizer.rank(answers, settings)
            return quality.measure(ranking, settings, order, checks, sentences)

    def curves(self) -> Curves | None:
        """The Quality page's curves, or None if there are too few labels to tell."""
        (version, summarizer, answers), order, checks = self.evidence()
        with self._fitting:
            return session_curves(summarizer, version.settings, answers, order, checks)

    def evidence(self) -> Evidence:
        with self._current():
            order = [row for row, _, _ in self._answers.labels()]
            return Evidence(self.state(), order, self._answers.checks.copy())

    def simulate(
        self,
        budgets: Sequence[int] = (0, 25, 50, 100),
        *,
        method: str | None = None,
        strategy: str = "suggested",
        seeds: Iterable[int] = range(3),
        wrong: float = 0,
    ) -> "pd.DataFrame":
        """Let the references answer. The project's labels are not used or changed."""
        import pandas as pd  # slow to import

        version, summarizer, _ = self.state()
        settings = replace(version.settings, method=method or version.settings.method)
        if any(d.summaries and not d.reference for d in summarizer.corpus.documents):
            summarizer = Summarizer(with_extracts(summarizer.corpus.documents))
        with self._fitting:
            runs = (simulate(summarizer, settings, strategy, budgets, s, wrong) for s in seeds)
            return pd.DataFrame(chain.from_iterable(runs))

    def compare(
        self, methods: Iterable[str] = METHODS, *arguments: Any, **options: Any
    ) -> "pd.DataFrame":
        """The papers' experiment on the references, with the arguments of `comparison.compare`."""
        import pandas as pd

        names = [methods] if isinstance(methods, str) else methods
        return pd.DataFrame(comparison.compare(self.corpus.documents, names, *arguments, **options))
