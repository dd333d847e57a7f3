"""The Documents page: what is in my project, and how do I bring my own?"""

from collections.abc import Sequence
from itertools import chain

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from semisum import home, readers
from semisum.demos import DEMOS
from semisum.documents import Report
from semisum.errors import SemisumError
from semisum.project import Project
from semisum.ui import frame


def show() -> None:
    name = frame.begin("Documents")
    upload, contents = st.columns([2, 3], gap="large")
    with upload:
        _upload(name)
    with contents:
        _contents(frame.open_project(name).project)
        if name in DEMOS:
            st.caption(DEMOS[name].about)


def _upload(current: str) -> None:
    st.header("Bring your own", anchor=False)
    with st.form(f"upload-{st.session_state.get('uploads', 0)}"):
        files = st.file_uploader("Text (.txt) or corpus (.jsonl) files", accept_multiple_files=True)
        name = st.text_input("Name of the new project", _unused_name()).strip()
        with st.container(horizontal=True):
            create = st.form_submit_button("Create project", type="primary")
            extend = current not in DEMOS and st.form_submit_button("Add to the open project")
    if create or extend:
        try:
            with st.spinner("Reading…"):
                _import(files, name if create else current, create)
        except SemisumError as error:
            st.error(literal(str(error)))
    if report := st.session_state.pop("report", None):
        _report(report, current)


def _import(files: Sequence[UploadedFile], name: str, new: bool) -> None:
    if not files:
        raise SemisumError("Choose at least one file.")
    if new and (home.named(name).exists() or name in (*DEMOS, *home.projects())):
        raise SemisumError(f"There is already a project {name!r}. Choose another name.")
    for file in files:
        file.seek(0)
    items = list(chain.from_iterable(readers.read_stream(file.name, file) for file in files))
    documents, skipped = readers.sort_out(items)
    if documents:
        st.session_state["report"] = frame.open_project(name).project.add_items(items)
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1  # empties the form
        frame.switch_to(name)
        st.rerun()
    st.session_state["report"] = Report([], skipped)


def _report(report: Report, name: str) -> None:
    if report.added:
        st.success(f"Documents added: {len(report.added):,}")
        st.page_link(frame.PAGES["Label"], label="Start labeling →", query_params={"project": name})
    else:
        st.error("No document was added.")
    if report.skipped:
        st.warning(f"Skipped: {len(report.skipped):,}")
        st.text("\n".join(map(str, report.skipped[:200])))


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


def _unused_name() -> str:
    taken = home.projects()
    names = ("my-documents" + (f"-{n}" if n > 1 else "") for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)
