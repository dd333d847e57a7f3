"""The Documents page's first half: documents and labels in."""

import threading
import uuid
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice

import streamlit as st

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents import (
    ROLES,
    File,
    Item,
    Options,
    find_tables,
    from_paths,
    from_uploads,
    read_files,
    sort_out,
)
from semisum.formats.import_report import Columns, Report, Table, names_in
from semisum.project import Project, home
from semisum.project.demos import CORPORA, DEMOS
from semisum.project.questions import MAX_NAME
from semisum.ui import access, frame, import_report
from semisum.ui.messages import literal, plain_errors

_KINDS = "PDF, Word, slides, web pages, text, mail, e-books, tables, RIS, transcripts, or zip"
_ENCODINGS = {
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "mac-roman": "Western, from an old Mac",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_TABLES_SHOWN = 10
_PROGRESS_STEPS = 100


class _Form:
    """One filling-in of the form, which imports once however often its button is clicked.

    Each click starts a new run of the page beside the old one, and ends the old one at its next
    use of Streamlit. So the outcome is kept here, where storing it cannot be cut off.
    """

    def __init__(self) -> None:
        self.id = uuid.uuid4().hex  # in its widgets' keys, so that the next form is empty
        self.lock = threading.Lock()
        self.project: str | None = None  # that it has imported into


def open_what_was_imported() -> None:
    """Until another page opens. A click that was on its way still has the old project's address."""
    form = _current_form()
    with form.lock:
        project = form.project
    if project:
        st.session_state[frame.IMPORTED] = project
        st.session_state["form"] = _Form()
    if project := st.session_state.get(frame.IMPORTED):
        st.query_params["project"] = project


def show(current: str) -> None:
    st.header("Bring your own", anchor=False)
    with st.container():
        import_report.show(current)
    with plain_errors():
        _form(current)


def _current_form() -> _Form:
    form: _Form = st.session_state.setdefault("form", _Form())
    return form


def _form(current: str) -> None:
    files = _choose("documents", _KINDS)
    options = Options(by_table={table.source: _columns(table) for table in _tables(files)})
    if len(options.by_table) == _TABLES_SHOWN:
        st.caption("In any further tables, the columns are found without asking.")
    references = []
    if st.toggle("I have reference summaries", key=_key("has references")):
        references = _choose("references", "Summaries, each named like its document")
    with st.expander("If the files carry labels"):
        st.caption("Exports of semisum, doccano, Label Studio and Prodigy do.")
        about = "The documents were read in full, so a sentence with no mark counts as a no"
        read_in_full = st.checkbox(about, key=_key("in full"))
        annotator = st.text_input('Who gave the labels that have no name, or "me"?', key=_key("by"))
        about = "Which question do they answer? By default, the one that they name"
        question = st.text_input(about, key=_key("question"), max_chars=MAX_NAME).strip()
    encoding = _encoding()
    suggested = unused_name("my-documents")
    name = st.text_input("Name of the new project", suggested, key=_key("name")).strip()
    with st.container(horizontal=True):
        create = st.button("Create project", _key("create"), type="primary")
        extend = current not in DEMOS and st.button("Add to the open project", _key("add"))
    if not (create or extend):
        return
    if not files and not (extend and references):
        raise SemisumError("Choose at least one file.")
    form = _current_form()
    with form.lock:
        if create and not form.project:
            require_unused(name)
    known = frame.open_project(current).file.snapshot().as_added if extend else []
    items = _read(files, replace(options, encoding=encoding), references, known)
    documents, skipped = sort_out(items)
    if create and not documents:
        frame.open_project(current).report = Report([], skipped)
        st.rerun()
    name = name if create else current
    with st.spinner("Saving…"), form.lock:
        if not form.project:
            if create:
                Project(home.named(name)).close()
            opened = frame.open_project(name)
            opened.report = opened.file.add(items, read_in_full, annotator.strip(), question)
            form.project = name
    st.rerun()


def _key(name: str) -> str:
    return f"import-{_current_form().id}-{name}"


def _choose(what: str, about: str) -> list[File]:
    ways: dict[str, Callable[[str, str], list[File]]] = {
        "Files": _uploaded,
        "Folder": partial(_uploaded, folder=True),
    }
    if not access.is_shared():
        ways["Path"] = _on_this_computer
    way = st.radio(
        f"Where the {what} are", ways, horizontal=True, key=_key(what), label_visibility="collapsed"
    )
    return ways[way](about, _key(f"{what} {way}"))


def _uploaded(about: str, key: str, folder: bool = False) -> list[File]:
    uploads = st.file_uploader(
        about, accept_multiple_files="directory" if folder else True, key=key
    )
    return from_uploads(uploads)


def _on_this_computer(about: str, key: str) -> list[File]:
    """The one place where the page reads the server's own files."""
    label = "A folder or file on the computer that runs semisum"
    path = st.text_input(label, key=key, placeholder="~/reports", help=about).strip().strip('"')
    files = from_paths([path]) if path else []
    st.caption(f"Files found: {len(files):,}")  # always, so that no button moves during a click
    return files


def _tables(files: Sequence[File]) -> list[Table]:
    """Kept between runs of the page, because finding them reads the files."""
    identity = [(file.origin, file.size) for file in files]
    if st.session_state.get("tables of") != identity:
        with st.spinner("Looking for tables…"):
            st.session_state["tables"] = list(islice(find_tables(files), _TABLES_SHOWN))
        st.session_state["tables of"] = identity
    return list(st.session_state["tables"])


def _columns(table: Table) -> Columns:
    chosen: dict[str, str | list[str]] = {}
    with st.container(border=True):
        st.markdown(f"Columns of {literal(table.source)}")
        found = names_in(table.columns.get("text", ""))
        chosen["text"] = st.multiselect("Text", table.header, found, key=_key(f"{table} text"))
        names = ["", *table.header]
        for role, place in zip(ROLES[1:], st.columns(len(ROLES[1:])), strict=True):
            chosen[role] = place.selectbox(
                role.capitalize(),
                names,
                names.index(str(table.columns.get(role, ""))),
                format_func=lambda name: name or "(none)",
                key=_key(f"{table} {role}"),
            )
    return chosen


def _encoding() -> str | None:
    with st.expander("If letters come out wrong"):
        return st.selectbox(
            "The encoding of text files that are not in Unicode",
            _ENCODINGS,
            index=None,
            format_func=lambda name: f"{name} ({_ENCODINGS[name]})" if name in _ENCODINGS else name,
            key=_key("encoding"),
            placeholder="Guess it",
            accept_new_options=True,
        )


def _read(
    files: list[File], options: Options, references: list[File], known: list[Document]
) -> list[Item]:
    bar = st.progress(0.0, "Reading…")
    button = st.empty()
    button.button("Cancel")  # any click ends this run of the page, before anything is stored

    def advance(done: int, total: int) -> None:
        if done % (total // _PROGRESS_STEPS + 1) == 0:
            bar.progress(done / total, f"Read {done:,} of {total:,} files")

    items = list(read_files(files, options, references, advance, known))
    bar.empty()
    button.empty()
    return items


def require_unused(name: str) -> None:
    if name in CORPORA:
        raise SemisumError(f"{name!r} is the name of a demo. Choose another.")
    home.unused(name)


def unused_name(stem: str) -> str:
    taken = home.projects()
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if name not in taken)
