"""What every page starts with. A deep link runs a page without app.py, so each page calls this."""

import re
from pathlib import Path

import streamlit as st

from semisum import home
from semisum.demos import DEMOS, FIRST_DEMO
from semisum.errors import SemisumError
from semisum.ui import labeler
from semisum.ui.live import Live

PAGES = {
    "Label": "app.py",
    "Documents": "pages/Documents.py",
    "Summaries": "pages/Summaries.py",
    "Quality": "pages/Quality.py",
    "Compare": "pages/Compare.py",
}
_STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 0.6rem 2rem 0.5rem; }
[data-testid="stHeader"] { left: auto; right: 0; width: auto; background: none; }
[data-testid="stStatusWidget"] { display: none; }
.st-key-frame { padding-right: 2.5rem; }
</style>"""


def begin(page: str) -> str:
    """Draw the top of a page, and return the name of its project."""
    # An emoji, because the browser would fetch a Material icon for the tab from Google.
    st.set_page_config(f"{page} · semisum", "🖍️", layout="wide")
    st.html(_STYLE)
    known = list(dict.fromkeys([*home.projects(), *DEMOS]))
    remembered = (st.session_state.get("opened"), home.last_opened(), FIRST_DEMO)
    name = st.query_params.get("project") or next(n for n in remembered if n in known)

    with st.container(key="frame", horizontal=True, vertical_alignment="center"):
        st.markdown("**semisum**", width="content")
        for title, file in PAGES.items():
            st.page_link(file, label=title, query_params={"project": name})
        st.space("stretch")
        if page != "Compare":  # which has its own choice of corpus
            _choose_project(name, known)

    try:
        if name not in known:
            raise SemisumError(f"There is no project {name!r}. Choose one above.")
        with st.spinner("Opening the project…"):
            open_project(name)
    except SemisumError as error:
        st.error(literal(str(error)))
        st.stop()
    if st.session_state.get("opened") != name:
        st.session_state["opened"] = name
        home.remember(name)
    if page != "Label":
        _save_waiting_answers(name)
    return name


def _choose_project(name: str, known: list[str]) -> None:
    if name == FIRST_DEMO:
        st.button(
            "Try 250 real papers", on_click=switch_to, args=["aclsum-outcome"], type="tertiary"
        )
    elif name in DEMOS:
        st.button("Try everyday documents", on_click=switch_to, args=[FIRST_DEMO], type="tertiary")
    st.session_state["project"] = name if name in known else None
    st.selectbox(
        "Project",
        known,
        index=None if name not in known else 0,
        key="project",
        format_func=lambda n: f"Demo: {DEMOS[n].title}" if n in DEMOS else n,
        on_change=lambda: switch_to(st.session_state["project"] or name),
        label_visibility="collapsed",
        width=260,
    )


def switch_to(name: str) -> None:
    st.query_params.from_dict({"project": name})


def open_project(name: str) -> Live:
    return _open(home.projects().get(name) or home.named(name), name)


def require_documents(name: str) -> None:
    if not open_project(name).project.corpus.documents:
        st.info("This project has no documents yet.")
        st.page_link(PAGES["Documents"], label="Add some", query_params={"project": name})
        st.stop()


def literal(text: str) -> str:
    """Markdown that shows this text as it is: a code span, in which nothing is interpreted."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {' '.join(text.split())} {fence}"


@st.cache_resource(max_entries=4, show_spinner=False, on_release=Live.close)
def _open(path: Path, name: str) -> Live:
    live = Live(path)
    if name in DEMOS and not live.project.corpus.documents:
        live.project.add_items(DEMOS[name].documents())
    return live


@st.fragment
def _save_waiting_answers(name: str) -> None:
    labeler.show(open_project(name), name)
