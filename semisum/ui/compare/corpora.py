"""What the Compare page can run on: a bundled corpus, or a project that has references."""

import streamlit as st

from semisum.core.errors import SemisumError
from semisum.evaluation.comparison import require_references
from semisum.learning.summarizer import Caches
from semisum.project import home
from semisum.project.demos import ACLSUM, ACLSUM_ASPECTS, CORPORA, DEMOS
from semisum.ui import controls, frame
from semisum.ui.compare.runner import TrialRunner
from semisum.ui.messages import literal
from semisum.ui.page import Page


def choose(page: Page) -> str:
    """The choice is kept for the open project, and in the address."""
    names = list(dict.fromkeys([*CORPORA, *home.projects()]))
    chosen: dict[str, str] = st.session_state.setdefault("compared", {})

    def remember(name: str) -> None:
        st.query_params["corpus"] = name

    wishes = st.query_params.get("corpus"), chosen.get(page.name)
    corpus = next((name for name in wishes if name in names), None) or _first_choice(page)
    chosen[page.name] = corpus
    shown = controls.showing("corpus", corpus, remember)
    st.selectbox("Corpus", names, format_func=title_of, width=240, **shown)
    return corpus


def _first_choice(page: Page) -> str:
    """Real papers, unless the user's own documents can be compared on."""
    return ACLSUM if page.name in DEMOS or obstacle(page) else page.name


def obstacle(page: Page) -> str | None:
    try:
        require_references(page.snapshot.corpus.documents)
    except SemisumError as error:
        return str(error)
    return None


def explain(page: Page, problem: str) -> None:
    st.info(
        f"**Compare cannot run on {literal(page.name)}.** {problem} References are summaries "
        "that count as right; your yes and no answers are not. To add some, open Documents, turn "
        "on **I have reference summaries**, choose a file for each document, named like it, and "
        "press **Add to the open project**. The curves of your own labels are on Quality."
    )
    with st.container(horizontal=True):
        for title in ("Documents", "Quality"):
            st.page_link(frame.PAGES[title], label=f"Open {title}", query_params=page.place)


def title_of(corpus: str) -> str:
    return CORPORA[corpus].title if corpus in CORPORA else corpus


def project_of(corpus: str) -> Page:
    """The project that has the corpus's text. The encoder reads that, for both."""
    name = ACLSUM if corpus in ACLSUM_ASPECTS else corpus
    opened = frame.open_project(name)
    return Page(name, opened.project, opened.snapshot())


def runner_for(corpus: str, source: Page) -> TrialRunner:
    revision = None if corpus in CORPORA else source.snapshot.corpus_version
    return _runner(corpus, revision, source)


@st.cache_resource(max_entries=4, show_spinner="Reading the corpus…", on_release=TrialRunner.stop)
def _runner(corpus: str, revision: object, _source: Page) -> TrialRunner:
    snapshot = _source.snapshot
    documents = CORPORA[corpus].documents() if corpus in CORPORA else snapshot.corpus.documents
    caches = Caches(vectors=snapshot.summarizer.caches.vectors)
    return TrialRunner(title_of(corpus), list(documents), caches)
