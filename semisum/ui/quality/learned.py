"""What the model has learned, and how its CEM fit went."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from semisum.learning.methods.fit import Reason
from semisum.learning.summarizer import Ranking

_SOURCES = {"labels": "Your labels", "unlabeled text": "Unlabeled text alone"}


def show(ranking: Ranking) -> None:
    reasons = ranking.learned()
    history = ranking.fit.history
    st.header("What the model has learned", anchor=False)
    features, raising, lowering = st.columns(3, gap="medium")
    with features:
        st.subheader("Features that count most", anchor=False)
        rows = [(r.name, round(r.effect, 2)) for r in reasons if r.source == "feature"]
        _table(rows, "Feature", "Typical effect")
    phrases = [reason for reason in reasons if reason.source != "feature"]
    if phrases:
        with raising:
            _phrases("raise", [phrase for phrase in phrases if phrase.effect > 0])
        with lowering:
            _phrases("lower", [phrase for phrase in phrases if phrase.effect < 0])

    st.subheader("The CEM fit", anchor=False)
    if not history:
        st.caption("No iteration ran: the method is supervised, or needs a label of each kind.")
        return
    st.caption(
        "Each iteration guesses a class for every unlabeled sentence, and refits on the guesses. "
        "Two-view CEM counts its first changes from the guesses that it had before any label."
    )
    steps = [(n, round(i.criterion, 1), i.changed, i.inside) for n, i in enumerate(history, 1)]
    _table(steps, "Iteration", "Criterion (log-likelihood)", "Changed class", "Guessed yes")


def _phrases(verb: str, phrases: list[Reason]) -> None:
    st.subheader(f"Phrases that {verb} a score", anchor=False)
    _table([(r.name, _SOURCES[r.source]) for r in phrases], "Phrase", "Learned from")


def _table(rows: Sequence[tuple[object, ...]], *columns: str) -> None:
    st.dataframe(pd.DataFrame(rows, columns=columns), hide_index=True)
