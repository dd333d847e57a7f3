"""What every page starts with. A deep link runs a page without app.py, so each page calls this."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from semisum.core.errors import SemisumError
from semisum.project import home
from semisum.project.demos import ACLSUM, DEMOS, FIRST_DEMO
from semisum.ui import access, controls, downloads, labeler, names, open_question
from semisum.ui.messages import plain_errors
from semisum.ui.open_project import OpenProject
from semisum.ui.page import Page

T = TypeVar("T")

PAGES = {
    "Label": "app.py",
    "Documents": "pages/Documents.py",
    "Summaries": "pages/Summaries.py",
    "Quality": "pages/Quality.py",
    "Review": "pages/Review.py",
    "Compare": "pages/Compare.py",
}
SPOT_CHECKS = "Spot checks"  # a page that only a button leads to
SPOT_CHECKS_FILE = "pages/Spot_checks.py"
IMPORTED = "imported"  # in the session: the project that was just imported into
_STYLE = """
[data-testid="stMainBlockContainer"] { padding: 0.6rem 2rem 0.5rem; }
[data-testid="stHeader"] { left: auto; right: 0; width: auto; background: none; }
[data-testid="stStatusWidget"] { display: none; }
[data-testid="stLayoutWrapper"]:has(> .st-key-destination) { display: none; }
.st-key-frame { padding-right: 2.5rem; }
"""


def begin(page: str) -> Page:
    """Draw the top of a page."""
    # An emoji, because the browser would fetch a Material icon for the tab from Google.
    st.set_page_config(f"{page} · semisum", "🖍️", layout="wide")
    st.html(f"<style>{_STYLE}{downloads.STYLE}</style>")
    access.require()
    open_question.follow_aspect()
    known = list(dict.fromkeys([*home.projects(), *DEMOS]))
    remembered = (st.session_state.get("opened"), home.last_opened(), FIRST_DEMO)
    name = st.query_params.get("project") or next(n for n in remembered if n in known)
    st.session_state[controls.PROJECT] = name

    with st.container(key="frame", horizontal=True, vertical_alignment="center"):
        st.markdown("**semisum**", width="content")
        for title, file in PAGES.items():
            st.page_link(file, label=title, query_params={"project": name})
        st.space("stretch")
        if page != "Compare":  # which has its own choice of corpus
            _choose_project(name, known)
            names.choose()

    if name not in known:
        raise SemisumError(f"There is no project {name!r}. Choose one above.")
    with st.spinner("Opening the project…"):
        opened = open_project(name)
    if st.session_state.get("opened") != name:
        st.session_state["opened"] = name
        home.remember(name)
    if st.session_state.get("visit of") != (page, name):
        st.session_state["visit of"] = page, name
        st.session_state["visit"] = {}
    open_question.follow_link(opened.file.snapshot())
    if page != "Documents":
        st.session_state.pop(IMPORTED, None)
    # Always there, so that the offer's coming and going moves no element.
    offer = None if page == "Compare" else st.container()
    if page == "Summaries":  # it is drawn again with each answer in a cell
        save_waiting_answers(name)
    elif page not in ("Label", SPOT_CHECKS):  # which have the labeling component
        controls.fragment(save_waiting_answers)(name)
    snapshot = open_question.turned(opened.snapshot())
    if offer is not None:
        with offer:
            names.offer_earlier_work(opened.project, snapshot)
    return Page(name, opened.project, snapshot)


def begin_with_documents(title: str) -> Page:
    """The same, for a page that has nothing to show of an empty project."""
    page = begin(title)
    if not page.snapshot.corpus.documents:
        st.info("This project has no documents yet.")
        st.page_link(PAGES["Documents"], label="Add some", query_params={"project": page.name})
        st.stop()
    return page


def this_visit() -> dict[str, Any]:
    """What a page keeps until another page or project is opened."""
    kept: dict[str, Any] = st.session_state["visit"]
    return kept


def go_to(file: str, place: dict[str, str]) -> None:
    """Have the browser open another page, by the link that `way_out` then draws.

    After Streamlit's own `switch_page`, a fragment's message that is on its way blanks the page.
    """
    this_visit()["destination"] = file, place


def way_out() -> None:
    """An unseen link, which the labeling component follows."""
    if destination := this_visit().get("destination"):
        file, place = destination
        with st.container(key="destination"):
            st.page_link(file, label="Go on", query_params=place)


def steady(
    page: Page, name: str, find: Callable[[], T], of: object = None, again: bool = False
) -> T:
    """A list that stays put while it is corrected, so that no row slides under the pointer.

    It is found once in a visit, and again if `of` or the documents have changed.
    """
    version = page.snapshot.head.revision, len(page.snapshot.as_added), of
    kept = this_visit()
    if again or name not in kept or kept[f"{name} of"] != version:
        kept[name] = find()
        kept[f"{name} of"] = version
    found: T = kept[name]
    return found


def _choose_project(name: str, known: list[str]) -> None:
    if name == FIRST_DEMO:
        st.button("Try real papers", on_click=switch_to, args=[ACLSUM], type="tertiary")
    shown = name if name in known else None
    st.selectbox(
        "Project",
        known,
        index=None if name not in known else 0,
        format_func=lambda n: f"Demo: {DEMOS[n].title}" if n in DEMOS else n,
        label_visibility="collapsed",
        width=240,
        **controls.showing("project", shown, lambda chosen: switch_to(chosen or name)),
    )


def switch_to(name: str) -> None:
    st.session_state.pop(IMPORTED, None)
    st.session_state[controls.PROJECT] = name
    st.query_params.from_dict({"project": name})


def open_project(name: str) -> OpenProject:
    opened = _open(str(home.file_of(name)), name)
    opened.use()
    return opened


def close_project(name: str) -> Path:
    st.session_state.pop(IMPORTED, None)
    _open.clear(str(home.file_of(name)), name)
    return home.file_of(name)


def _is_current(opened: OpenProject) -> bool:
    """A deleted project stays open, to say so to its labelers, until a file takes its place."""
    return not opened.file.is_replaced()


# With no limit: someone may be using any of them. Those that nobody uses free their memory.
@st.cache_resource(show_spinner=False, validate=_is_current, on_release=OpenProject.close)
def _open(path: str, name: str) -> OpenProject:
    """A string, because Streamlit can give equal Paths different cache keys."""
    opened = OpenProject(Path(path), create=name in DEMOS)
    if name in DEMOS and not opened.project.documents():
        DEMOS[name].fill(opened.file)
    return opened


@plain_errors()
def save_waiting_answers(name: str) -> None:
    opened = open_project(name)
    labeler.show(opened, name, open_question.turned(opened.file.snapshot()).question)
