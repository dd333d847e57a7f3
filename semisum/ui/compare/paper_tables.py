"""The papers' tables, measured on the chosen corpus."""

from functools import lru_cache

import pandas as pd
import streamlit as st

from semisum.evaluation import alignment, papers
from semisum.evaluation.comparison import means
from semisum.evaluation.experiment import Result
from semisum.evaluation.printouts import estimate
from semisum.learning.methods import METHODS
from semisum.text.words import count_words
from semisum.ui.compare import figures
from semisum.ui.compare.runner import TrialRunner
from semisum.ui.styles import look_of

_MEASURES = {
    "Average precision": "average_precision",
    "Precision": "precision",
    "Accuracy": "accuracy",
}


def first_paper(runner: TrialRunner, results: list[Result]) -> None:
    st.caption(
        "Amini and Gallinari (2002). A third of the documents train, all of them labeled, and no "
        "method has the encoder. Two-view CEM has other features than the paper's methods, so its "
        "lead is not the gain from unlabeled text: **Labeled ratio** takes it apart."
    )
    rows = means(results)
    left, right = st.columns(2, gap="large")
    names = {row["method"]: METHODS[row["method"]].title for row in rows}
    with left:
        st.subheader("Table 1: fully supervised", anchor=False)
        cells = [{title: estimate(row, m) for title, m in _MEASURES.items()} for row in rows]
        st.table(pd.DataFrame(cells, list(names.values())))
        figures.download(rows, runner.title, "First paper")
    with right:
        st.subheader("Figure 2: precision and recall", anchor=False)
        runs = {
            look_of(method): [r for r in results if r.trial.settings.method == method]
            for method in names
        }
        figure = figures.precision_recall(runs)
        figures.show(figure, "precision-recall", runner.title, "labeled ratio 100%")
    st.subheader("Figure 1: compression against length", anchor=False)
    figures.show(figures.compression(*_lengths(runner)), "compression", runner.title)


def second_paper(runner: TrialRunner, results: list[Result]) -> None:
    st.caption(
        "Lin, Chen, Wang and Chen (2008). ROUGE-2 recall against the reference extract, or else "
        "the abstract, for summaries of 10 to 50% of the sentences. Half of the documents train, "
        "all of them labeled, and no method has the encoder."
    )
    rows = means(results)
    lengths = [f"{length:.0%}" for length in papers.LENGTHS]
    for title in papers.SECOND_TABLES:
        st.subheader(title, anchor=False)
        table = papers.second_table(title, rows)
        cells = [[estimate(r, "rouge2") if r else "…" for r in line] for line in table.values()]
        st.table(pd.DataFrame(cells, list(table), lengths))
        if measured := [row for line in table.values() for row in line if row]:
            figures.download(measured, runner.title, f"Second paper, {title.partition(':')[0]}")


@lru_cache(maxsize=1)
def _lengths(runner: TrialRunner) -> tuple[list[int], list[int]]:
    """The words of each document that has a reference, and of that reference."""
    references = (
        (d, alignment.extract(d) or next(iter(alignment.abstracts(d)), []))
        for d in runner.documents.values()
    )
    pairs = [(count_words(d.text), count_words(" ".join(r))) for d, r in references if r]
    return [whole for whole, _ in pairs], [part for _, part in pairs]
