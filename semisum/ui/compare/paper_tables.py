"""The papers' tables, measured on the chosen corpus."""

from functools import lru_cache

import pandas as pd
import streamlit as st

from semisum.evaluation import alignment, papers
from semisum.evaluation.comparison import means
from semisum.evaluation.experiment import Result
from semisum.evaluation.printouts import estimate
from semisum.learning.methods import METHODS
from semisum.text.terms import count_words
from semisum.ui.compare import figures
from semisum.ui.compare.runner import TrialRunner

_MEASURES = {
    "Average precision": "average_precision",
    "Precision": "precision",
    "Accuracy": "accuracy",
}


def first_paper(runner: TrialRunner, results: list[Result]) -> None:
    st.caption("Amini and Gallinari (2002). A third of the documents train, all of them labeled.")
    rows = means(results)
    left, right = st.columns(2, gap="large")
    names = {row["method"]: METHODS[row["method"]].title for row in rows}
    with left:
        st.subheader("Table 1: fully supervised", anchor=False)
        cells = [{title: estimate(row, m) for title, m in _MEASURES.items()} for row in rows]
        st.table(pd.DataFrame(cells, list(names.values())))
        figures.download(rows, "First paper")
    with right:
        st.subheader("Figure 2: precision and recall", anchor=False)
        runs = {m: [r for r in results if r.trial.settings.method == m] for m in names}
        figures.show(figures.precision_recall(runs, names), "precision-recall")
    st.subheader("Figure 1: compression against length", anchor=False)
    figures.show(figures.compression(*_lengths(runner)), "compression")


def second_paper(runner: TrialRunner, results: list[Result]) -> None:
    st.caption(
        "Lin, Chen, Wang and Chen (2008). ROUGE-2 recall against the reference extract, or else "
        "the abstract, for summaries of 10 to 50% of the sentences. Half of the documents train."
    )
    rows = means(results)
    lengths = [f"{length:.0%}" for length in papers.LENGTHS]
    for title in papers.SECOND_TABLES:
        st.subheader(title, anchor=False)
        table = papers.second_table(title, rows)
        cells = [[estimate(r, "rouge2") if r else "…" for r in line] for line in table.values()]
        st.table(pd.DataFrame(cells, list(table), lengths))
        if measured := [row for line in table.values() for row in line if row]:
            figures.download(measured, f"Second paper, {title.partition(':')[0]}")


@lru_cache(maxsize=1)
def _lengths(runner: TrialRunner) -> tuple[list[int], list[int]]:
    """The words of each document that has a reference, and of that reference."""
    references = (
        (d, alignment.extract(d) or next(iter(alignment.abstracts(d)), []))
        for d in runner.documents.values()
    )
    pairs = [(count_words(d.text), count_words(" ".join(r))) for d, r in references if r]
    return [whole for whole, _ in pairs], [part for _, part in pairs]
