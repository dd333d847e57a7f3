"""The Documents page's first half: documents and labels in."""

import threading
import uuid
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, count, islice
from typing import NamedTuple

import streamlit as st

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
from semisum.formats.import_report import Report, Skipped, Table
from semisum.formats.labels.marks import Marked
from semisum.project import Project, home
from semisum.project.demos import DEMOS
from semisum.ui import access, downloads, frame
from semisum.ui.messages import literal, plain_errors

_KINDS = "Text, Markdown, HTML, PDF, Word, CSV, Excel, JSON, XML, subtitles with audio, or zip"
_SHOWN = 200  # lines of a report
_UNSCROLLED = 6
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
        self.outcome: _Outcome | None = None


class _Outcome(NamedTuple):
    project: str
    report: Report


def open_what_was_imported() -> None:
    """While its report shows. A click that was on its way still has the old project's address."""
    form = _current_form()
    with form.lock:
        outcome = form.outcome
    if outcome:
        st.session_state[frame.IMPORTED] = outcome
        st.session_state["form"] = _Form()
    if outcome := st.session_state.get(frame.IMPORTED):
        st.query_params["project"] = outcome.project


def show(current: str) -> None:
    st.header("Bring your own", anchor=False)
    with st.container():
        if outcome := st.session_state.get(frame.IMPORTED):
            _report(outcome.report, current)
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
        about = 'The documents were read in full, so sentences with no mark are "out"'
        read_in_full = st.checkbox(about, key=_key("in full"))
        annotator = st.text_input('Who gave the labels that have no name, or "me"?', key=_key("by"))
    suggested = unused_name("my-documents")
    name = st.text_input("Name of the new project", suggested, key=_key("name")).strip()
    with st.container(horizontal=True):
        create = st.button("Create project", _key("create"), type="primary")
        extend = current not in DEMOS and st.button("Add to the open project", _key("add"))
    if not (create or extend):
        return
    if not files:
        raise SemisumError("Choose at least one file.")
    form = _current_form()
    with form.lock:
        if create and not form.outcome:
            require_unused(name)
    items = _read(files, options, references)
    documents, skipped = sort_out(items)
    if not documents and not (extend and any(isinstance(i, Marked) for i in items)):
        st.session_state[frame.IMPORTED] = _Outcome(current, Report([], skipped))
        st.rerun()
    name = name if create else current
    with st.spinner("Saving…"), form.lock:
        if not form.outcome:
            if create:
                Project(home.named(name)).close()
            report = frame.open_project(name).file.add(items, read_in_full, annotator.strip())
            form.outcome = _Outcome(name, report)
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


def _columns(table: Table) -> dict[str, str]:
    chosen = {}
    with st.container(border=True):
        st.markdown(f"Columns of {literal(table.source)}")
        for role, place in zip(ROLES, st.columns(2) * 2, strict=True):
            names = table.header if role == "text" else ["", *table.header]
            chosen[role] = place.selectbox(
                role.capitalize(),
                names,
                names.index(table.columns.get(role, "")),
                format_func=lambda name: name or "(none)",
                key=_key(f"{table} {role}"),
            )
    return chosen


def _read(files: list[File], options: Options, references: list[File]) -> list[Item]:
    bar = st.progress(0.0, "Reading…")
    button = st.empty()
    button.button("Cancel")  # any click ends this run of the page, before anything is stored

    def advance(done: int, total: int) -> None:
        if done % (total // _PROGRESS_STEPS + 1) == 0:
            bar.progress(done / total, f"Read {done:,} of {total:,} files")

    items = list(read_files(files, options, references, advance))
    bar.empty()
    button.empty()
    return items


def _report(report: Report, name: str) -> None:
    counts = {"Documents": len(report.added), "Labels": report.labels}
    if added := [f"{kind} added: {n:,}" for kind, n in counts.items() if n]:
        st.success(". ".join(added))
        st.page_link(frame.PAGES["Label"], label="Start labeling →", query_params={"project": name})
    else:
        st.error("No document was added.")
    _list(st.info, "Tables", report.tables)
    _list(st.warning, "Skipped", report.skipped)
    _list(st.warning, "Labels to check", report.doubtful)


def _list(box: Callable[[str], object], title: str, lines: Sequence[Skipped | Table]) -> None:
    if lines:
        box(f"{title}: {len(lines):,}")
        with st.container(height=240 if len(lines) > _UNSCROLLED else "content", border=False):
            st.text("\n".join(map(str, lines[:_SHOWN])))
        if len(lines) > _SHOWN:
            whole = "".join(f"{line}\n" for line in lines)
            downloads.button("Download the whole list", lambda: whole, f"{title}.txt")


def require_unused(name: str) -> None:
    if name in DEMOS:
        raise SemisumError(f"{name!r} is the name of a demo. Choose another.")
    home.unused(name)


def unused_name(stem: str) -> str:
    taken = home.projects()
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if name not in taken)
