"""The Compare page: what do labels and unlabeled text buy?"""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from semisum.core.errors import SemisumError
from semisum.evaluation import papers
from semisum.evaluation.comparison import CONFIDENCE, SEEDS
from semisum.evaluation.experiment import Result, Trial
from semisum.project import home
from semisum.project.demos import CORPORA
from semisum.ui import frame
from semisum.ui.compare import curves, paper_tables
from semisum.ui.compare.runner import TrialRunner
from semisum.ui.messages import literal, plain_errors


class View(NamedTuple):
    trials: Callable[[int], list[Trial]]
    draw: Callable[[TrialRunner, list[Result]], None]


VIEWS = {
    "Labeled ratio": View(papers.sweep, curves.labeled_ratio),
    "Simulated labeling": View(papers.sessions, curves.simulated_labeling),
    "First paper": View(papers.first_table, paper_tables.first_paper),
    "Second paper": View(papers.second_tables, paper_tables.second_paper),
}


@plain_errors()
def show() -> None:
    frame.begin("Compare")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        view = st.segmented_control("Experiment", VIEWS, default="Labeled ratio", required=True)
        st.space("stretch")
        corpus = st.selectbox(
            "Corpus",
            list(dict.fromkeys([*CORPORA, *home.projects()])),
            format_func=lambda name: CORPORA[name].title if name in CORPORA else name,
            width=240,
        )
        seeds = st.number_input("Splits", 1, 30, SEEDS, width=130, help="More give tighter bands.")
    try:
        runner = _runner(corpus, _revision(corpus))
    except SemisumError as error:
        st.info(f"{error} The `labels` or `summaries` of a corpus file are references.")
        st.stop()

    trials = VIEWS[view].trials(seeds)
    stopped = st.session_state.get("stopped") == (corpus, view)
    if not stopped:
        runner.start(trials)
    _, done, problem = runner.status(trials)
    running = not (stopped or problem) and done < len(trials)
    st.fragment(_results, run_every=1 if running else None)(runner, corpus, view, trials, running)
    st.caption(
        f"Means over random splits of the documents, with {CONFIDENCE:.0%} intervals. "
        + (CORPORA[corpus].credit if corpus in CORPORA else "")
    )


def _results(
    runner: TrialRunner, corpus: str, view: str, trials: list[Trial], running: bool
) -> None:
    if running:
        runner.start(trials)  # another visitor's view may have gone first
    results, done, problem = runner.status(trials)
    if running and (problem or done == len(trials)):
        st.rerun()  # ends the polling
    with st.container(horizontal=True, vertical_alignment="center"):
        if problem:
            st.error(f"An experiment failed: {literal(problem)}")
        if done < len(trials):
            st.progress(done / len(trials), f"{done} of {len(trials)} runs")
        if (problem or done < len(trials)) and st.button("Cancel" if running else "Continue"):
            runner.stop()
            st.session_state["stopped"] = (corpus, view) if running else None
            st.rerun()
    with st.container():
        if results:
            VIEWS[view].draw(runner, results)


def _revision(corpus: str) -> object:
    """Changes whenever the corpus does."""
    if corpus in CORPORA:
        return None
    return frame.open_project(corpus).file.snapshot().corpus_version


@st.cache_resource(max_entries=4, show_spinner="Reading the corpus…", on_release=TrialRunner.stop)
def _runner(corpus: str, revision: object) -> TrialRunner:
    if corpus in CORPORA:
        return TrialRunner(list(CORPORA[corpus].documents()))
    return TrialRunner(frame.open_project(corpus).file.snapshot().corpus.documents)
