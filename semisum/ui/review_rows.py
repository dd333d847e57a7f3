"""A labeled sentence on the Review page, with the buttons that correct or settle it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from semisum.answers import SETTLED
from semisum.documents import Entry, Sentence
from semisum.project import Project
from semisum.project.labels import answer_of
from semisum.ui import frame
from semisum.ui.messages import plain_errors

_WORDS = {True: "In", False: "Out"}


class Rows:
    def __init__(self, project: Project, name: str, annotator: str) -> None:
        self._project, self._name, self._annotator = project, name, annotator
        self._desk = project.desk(annotator)
        self.hides = bool(self._desk.hidden.any())

    def correctable(self, sentence: Sentence, key: str, note: str = "") -> None:
        """One's own answer is changed. Anyone else's is kept, and overruled by settling."""
        labels = self._project.labels_of(sentence.document, sentence.index)
        if set(labels) - {self._annotator}:
            self.disputed(sentence, key, note)
            return

        def relabel(value: bool | None) -> None:
            entry = Entry(sentence.document, sentence.start, sentence.end, answer_of(value))
            self._project.record([entry], self._annotator)

        self._show(sentence, key, note, "Your label", labels.get(self._annotator), relabel)

    def disputed(self, sentence: Sentence, key: str = "", note: str = "") -> None:
        labels = self._project.labels_of(sentence.document, sentence.index)
        settled = labels.pop(SETTLED, None)
        said = [f"{name}: {_WORDS[label].lower()}" for name, label in labels.items()]
        settle = partial(self._project.settle, sentence.document, sentence.index)
        self._show(
            sentence, key, " · ".join(filter(None, [*said, note])), "Settle", settled, settle
        )

    def _show(
        self,
        sentence: Sentence,
        key: str,
        note: str,
        title: str,
        value: bool | None,
        save: Callable[[bool | None], None],
    ) -> None:
        if self._desk.hidden[self._desk.corpus.number(sentence.document)]:
            return
        key = repr((key, sentence.document, sentence.start, sentence.end))
        st.session_state[key] = value
        text, about, buttons = st.columns([6, 2, 2], vertical_alignment="center")
        text.text(" ".join(sentence.text.split()))
        about.text(note)
        with buttons.container(horizontal=True, vertical_alignment="bottom"):
            st.segmented_control(
                title,
                _WORDS,
                format_func=_WORDS.__getitem__,
                key=key,
                on_change=plain_errors()(lambda: save(st.session_state[key])),
            )
            place = {
                "project": self._name,
                "document": sentence.document,
                "sentence": str(sentence.index),
            }
            st.page_link(frame.PAGES["Label"], label="Open", query_params=place)
