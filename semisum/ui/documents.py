"""The Documents page: what is in my project, and how do I bring my own?"""

import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import streamlit as st

from semisum.core.kinds import KIND_NAMES
from semisum.core.labels import is_label
from semisum.formats.labels.writers import LABEL_FORMATS
from semisum.project import Project, exporting, home
from semisum.project.demos import DEMOS
from semisum.project.snapshot import Snapshot, models_of
from semisum.ui import access, controls, downloads, frame, importing, meaning, questions
from semisum.ui.messages import literal, plain_errors
from semisum.ui.page import Page

NAMED = 10  # documents in a dialog


@plain_errors()
def show() -> None:
    importing.open_what_was_imported()
    page = frame.begin("Documents")
    name = page.name
    upload, contents = st.columns([2, 3], gap="large")
    with upload:
        importing.show(name)
    with contents:
        _contents(page)
        _kinds(page)
        controls.guidelines(page)
        controls.encoder(page)
        meaning.status(page)
        if page.snapshot.corpus.documents:
            _downloads(page)
        _manage(page)
        if name in DEMOS:
            st.caption(DEMOS[name].about)


def _contents(page: Page) -> None:
    _, project, snapshot = page
    corpus = snapshot.corpus
    bounds = corpus.bounds
    st.header("In this project", anchor=False)
    place = "" if access.is_shared() else f" File: {project.path}"
    st.text(f"Documents: {len(bounds):,}. Sentences: {bounds.total:,}.{place}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        search = st.text_input("Search", placeholder="Titles and ids")
        questions.choose(page)
    documents = corpus.search(search)
    numbers = [corpus.number(document.id) for document in documents]
    table = {
        "Document": [document.id for document in documents],
        "Sentences": bounds.sizes[numbers],
        "Set aside": (bounds.sizes - snapshot.summarizer.scope.corpus.bounds.sizes)[numbers],
        "Labeled": bounds.sum(is_label(snapshot.answers.training)).astype(int)[numbers],
        "Title": [document.title for document in documents],
    }
    # A selection is by row, so it must not outlive the list that it was made in.
    key = f"documents {snapshot.corpus_version} {search}"
    state = st.dataframe(
        pd.DataFrame(table), hide_index=True, height=340, key=key, on_select="rerun"
    )
    chosen = [documents[row].id for row in state.selection.rows]
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Remove selected…", disabled=not chosen):
            _remove(project, chosen)
        if len(chosen) == 1:
            place_of = page.place | {"document": chosen[0]}
            st.page_link(frame.PAGES["Label"], label="Open →", query_params=place_of)


def _kinds(page: Page) -> None:
    summarizer = page.snapshot.summarizer
    counts = np.bincount(summarizer.corpus.kinds, minlength=len(KIND_NAMES))
    rows = [
        (
            name,
            count,
            100 * count / counts.sum(),
            "Takes part" if kind in summarizer.kinds else "Set aside",
        )
        for (kind, name), count in zip(KIND_NAMES.items(), counts.tolist(), strict=True)
        if count
    ]
    if len(rows) > 1:
        st.subheader("Kinds of text", anchor=False)
        st.caption(
            "What is set aside is not suggested or summarized, but you can find it and label it. "
            "Say yes to one sentence, and its whole kind takes part."
        )
        table = pd.DataFrame(rows, columns=["Kind", "Sentences", "Share", "Now"])
        share = st.column_config.NumberColumn(format="%.1f%%")
        st.dataframe(table, hide_index=True, column_config={"Share": share})


def _downloads(page: Page) -> None:
    name, project, snapshot = page
    st.subheader("Download", anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Documents and labels, as", width="content")
        for key, format in LABEL_FORMATS.items():
            is_named_by_suffix = format.suffix == f".{key}"
            stem = f"{name}-labels" if is_named_by_suffix else f"{name}-labels-{key}"
            file = stem + format.suffix
            downloads.button(format.title, partial(exporting.export, snapshot.of_each(), key), file)
    with st.container(horizontal=True):
        about = "For new documents: semisum summarize --model FILE"
        whole = replace(snapshot, waits_for_encoder=True)  # a file should not depend on the moment
        downloads.button("The model", partial(models_of, whole.of_each()), f"{name}.model", about)
        about = "The whole project"
        downloads.button("A backup", partial(_backup, project), name + home.SUFFIX, about)


def _backup(project: Project) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        project.backup(copy)
        return copy.read_bytes()


def _manage(page: Page) -> None:
    name, project, _ = page
    with st.container(horizontal=True):
        if name not in DEMOS and st.button("Rename the project…", type="tertiary"):
            _rename(name)
        if st.button("Start again…" if name in DEMOS else "Delete the project…", type="tertiary"):
            _delete(project, name)
        if st.button("Restore from backup…", type="tertiary"):
            _restore()


def _labeled(snapshot: Snapshot) -> list[str]:
    """The document of each label and check answer, to any question."""
    tables = (exporting.label_table(each, checks=True) for each in snapshot.of_each())
    return [document for table in tables for document in table["document"]]


@st.dialog("Remove documents?")
@plain_errors()
def _remove(project: Project, ids: list[str]) -> None:
    labels = sum(document in ids for document in _labeled(project.file.snapshot()))
    st.text("\n".join(ids if len(ids) <= NAMED else [*ids[:NAMED], "…"]))
    st.write(f"Documents: {len(ids):,}. Their labels: {labels:,}. This cannot be undone.")
    if st.button("Remove", type="primary"):
        project.remove(ids)
        st.rerun()


@st.dialog("Rename the project")
@plain_errors()
def _rename(name: str) -> None:
    new = st.text_input("New name", name).strip()
    if st.button("Rename", type="primary"):
        importing.require_unused(new)
        home.rename(frame.close_project(name), new)
        frame.switch_to(new)
        st.rerun()


@st.dialog("Restore a backup")
@plain_errors()
def _restore() -> None:
    st.write("It becomes a new project. No project is overwritten.")
    upload = st.file_uploader("The backup")
    name = st.text_input("Name of the restored project", importing.unused_name("restored")).strip()
    if st.button("Restore", type="primary", disabled=not upload) and upload:
        importing.require_unused(name)
        with tempfile.TemporaryDirectory() as folder:
            backup = Path(folder, "That file")  # as errors will call it
            backup.write_bytes(upload.getbuffer())
            Project.restore(backup, home.named(name)).close()
        frame.switch_to(name)
        st.rerun()


@st.dialog("Delete the project?")
@plain_errors()
def _delete(project: Project, name: str) -> None:
    snapshot = project.file.snapshot()
    documents = len(snapshot.corpus.documents)
    labels = len(_labeled(snapshot))
    st.write(f"{literal(name)} has {documents:,} documents and {labels:,} labels.")
    st.write("This cannot be undone.")
    if st.button("Delete", type="primary"):
        home.delete(frame.close_project(name))
        st.query_params.clear()
        st.rerun()
