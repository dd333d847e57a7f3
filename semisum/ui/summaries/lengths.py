"""How long the cells are."""

from typing import Any

import streamlit as st

from semisum.learning.methods import DEFAULT_METHOD
from semisum.learning.selection import Length
from semisum.project.settings import AUTOMATIC, METHOD
from semisum.ui import controls
from semisum.ui.page import Page

_AUTOMATIC = "automatic"
_SENTENCES = "sentences"
# These are a way to look at every column. The two above are a question's own, and are saved.
_AMOUNTS: dict[str, dict[str, Any]] = {
    "words": {"label": "Words, at most", "min_value": 1, "value": 100, "step": 10},
    "ratio": {"label": "Percent of sentences", "min_value": 1, "max_value": 100, "value": 20},
    "duration": {"label": "Seconds, at most", "min_value": 1, "value": 300, "step": 30},
}


def choose(page: Page) -> Length | None:
    """None leaves each question its own length."""
    file = page.project.file
    question = page.snapshot.question

    def change(unit: str) -> None:
        if unit in _AMOUNTS:
            st.query_params["by"] = unit
        else:
            st.query_params.pop("by", None)
            controls.save(file, AUTOMATIC, unit == _AUTOMATIC, question)

    units = [_SENTENCES, *_AMOUNTS]
    if page.snapshot.setting(METHOD) == DEFAULT_METHOD:
        units.insert(0, _AUTOMATIC)
    unit = st.query_params.get("by")
    if unit not in _AMOUNTS:
        unit = _AUTOMATIC if page.snapshot.is_automatic else _SENTENCES
    st.selectbox("Length by", units, width=140, **controls.showing(f"by {question}", unit, change))
    if unit not in _AMOUNTS:
        controls.own_length(page)
        return None
    amount = st.number_input(**_AMOUNTS[unit], width=150, **controls.in_address(unit))
    if unit == "ratio":
        return Length(ratio=amount / 100)
    return Length(words=int(amount)) if unit == "words" else Length(seconds=amount)
