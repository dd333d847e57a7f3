"""The Documents page: what is in my project, and how do I bring my own?"""

import pandas as pd
import streamlit as st

from semisum.demos import DEMOS
from semisum.project import Project
from semisum.ui import frame, importing


def show() -> None:
    name = frame.begin("Documents")
    upload, contents = st.columns([2, 3], gap="large")
    with upload:
        importing.show(name)
    with contents:
        _contents(frame.open_project(name).project)
        if name in DEMOS:
            st.caption(DEMOS[name].about)


def _contents(project: Project) -> None:
    _, summarizer, answers = project.state()
    documents, bounds = summarizer.corpus.documents, summarizer.corpus.bounds
    st.header("In this project", anchor=False)
    st.text(f"Documents: {len(documents):,}. Sentences: {bounds.total:,}. File: {project.path}")
    table = {
        "Document": [document.id for document in documents],
        "Sentences": bounds.sizes,
        "Labeled": bounds.sum(answers >= 0).astype(int),
        "Title": [document.title for document in documents],
    }
    st.dataframe(pd.DataFrame(table), hide_index=True, height=480)
