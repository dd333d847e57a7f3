"""The Compare page: what do labels and unlabeled text buy?"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from semisum.evaluation import papers
from semisum.evaluation.comparison import CONFIDENCE, SEEDS
from semisum.evaluation.experiment import Result, Trial
from semisum.project.demos import CORPORA, DEMOS
from semisum.ui import controls, frame, meaning
from semisum.ui.compare import corpora, curves, paper_tables
from semisum.ui.compare.runner import TrialRunner
from semisum.ui.messages import literal, plain_errors


class View(NamedTuple):
    trials: Callable[[int], list[Trial]]
    draw: Callable[[TrialRunner, list[Result]], None]


def _views(encoder: str | None) -> dict[str, View]:
    """The papers' tables have no encoder, as the papers had none."""
    has_encoder = encoder is not None
    return {
        "Labeled ratio": View(
            partial(papers.sweep, encoder=encoder),
            partial(curves.labeled_ratio, has_encoder=has_encoder),
        ),
        "Simulated labeling": View(
            partial(papers.sessions, encoder=encoder),
            partial(curves.simulated_labeling, has_encoder=has_encoder),
        ),
        "First paper": View(papers.first_table, paper_tables.first_paper),
        "Second paper": View(papers.second_tables, paper_tables.second_paper),
    }


@plain_errors()
def show() -> None:
    page = frame.begin("Compare")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = controls.views("Experiment", list(_views(None)), "experiment")
        st.space("stretch")
        corpus = corpora.choose(page)
        seeds = st.number_input("Splits", 1, 30, SEEDS, width=130, help="More give tighter bands.")
    source = corpora.project_of(corpus)
    if corpus not in CORPORA and (problem := corpora.obstacle(source)):
        corpora.explain(source, problem)
        return
    if page.name not in DEMOS and corpora.obstacle(page):
        st.caption(
            f"These are not your documents: {literal(page.name)} lacks the reference summaries "
            "that Compare needs. Choose it as the corpus to see how to add them."
        )
    meaning.status(source, redraw=True)

    runner = corpora.runner_for(corpus, source)
    view = _views(source.snapshot.encoder)[name]
    trials = view.trials(seeds)
    choice = corpus, name
    stopped = st.session_state.get("stopped") == choice
    if not stopped:
        runner.start(trials)
    _, done, problem = runner.status(trials)
    running = not (stopped or problem) and done < len(trials)
    show_results = controls.fragment(_results, run_every=1 if running else None)
    show_results(runner, choice, view, trials, running)
    st.caption(
        f"Means over random splits of the documents, with {CONFIDENCE:.0%} intervals. "
        + (CORPORA[corpus].credit if corpus in CORPORA else "")
    )


def _results(
    runner: TrialRunner, choice: tuple[str, str], view: View, trials: list[Trial], running: bool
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
            st.session_state["stopped"] = choice if running else None
            st.rerun()
    with st.container():
        if results:
            view.draw(runner, results)
