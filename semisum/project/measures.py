"""How good the model is: on check documents, on the labels, and on references."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from semisum.actions import Kind
from semisum.arrays import Array
from semisum.evaluation import comparison, quality
from semisum.evaluation.alignment import with_extracts
from semisum.evaluation.session import Curves, session_curves
from semisum.evaluation.simulation import simulate
from semisum.methods import METHODS
from semisum.project.base import State
from semisum.project.checks import Checks
from semisum.summarizer import Summarizer

if TYPE_CHECKING:
    import pandas as pd


class Evidence(NamedTuple):
    """What a session is measured by."""

    state: State
    order: list[int]  # the labeled rows, oldest first
    checks: Array


class Measures(Checks):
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
            labels = self._in_order(self._answers.labels(Kind.LABEL, Kind.SETTLEMENT))
            order = [row for row, _ in labels]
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
