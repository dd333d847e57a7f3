"""The labeling component. One component for the whole document loses no key; widgets do."""

import json
import zlib
from pathlib import Path
from urllib.parse import quote

import streamlit as st

from semisum.core.documents import Sentence
from semisum.core.errors import SemisumError
from semisum.project.snapshot import Snapshot
from semisum.ui import access, open_question, server
from semisum.ui.labeler import events, views
from semisum.ui.open_project import OpenProject


def _source(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


# Streamlit takes one module, so the scripts are joined: each uses only those before it.
_SCRIPTS = ["stash", "channel", "search", "session", "text", "results", "view", "guards", "labeler"]
_component = st.components.v2.component(
    "semisum_labeler",
    html=_source("labeler.html"),
    css=_source("labeler.css"),
    js=_source(*(f"{name}.js" for name in _SCRIPTS)),
)


def show(
    opened: OpenProject, name: str, question: str, controls: events.Json | None = None
) -> None:
    """Answer the browser's latest message. Without `controls`, only save the answers in it."""
    annotator = access.annotator()
    project = opened.file.id
    role = f"labeler-{question}" if controls else "outbox"
    key = f"{role}-{project}-{zlib.crc32(annotator.encode())}"
    message = st.session_state.get(key, {}).get("message") or {}
    if message.get("project") != project:
        message = {}
    reply = events.receive(opened.file, message, opened.refusals)
    if controls:
        try:
            linked = st.query_params.get("document")
            reply |= views.describe(opened, annotator, message, linked, reply["undone"], question)
        except SemisumError as error:
            reply["problem"] = reply["problem"] or str(error)
    about: events.Json = {"name": name, "annotator": annotator, "cookies": access.cookies()}
    about["stash"] = server.path_of(f"waiting/{project}")
    about |= {"question": question, "topic": _topic(opened.file.snapshot(), question)}
    data = reply | about | {"controls": controls}
    result = _component(key=key, data=data, on_message_change=_nothing, on_switch_change=_nothing)
    if result.get("switch"):
        open_question.switch_to_next(opened.file.snapshot())
        st.rerun()


def event_attribute(snapshot: Snapshot, sentence: Sentence, value: str) -> str:
    """A button that has it, anywhere on a page, gives this answer through the component."""
    place = {"document": sentence.document, "span": [sentence.start, sentence.end]}
    event = place | {"question": snapshot.question, "value": value}
    return f'data-event="{quote(json.dumps(event))}"'


def _topic(snapshot: Snapshot, question: str) -> str | None:
    """The question's name, which means nothing to someone who has only one."""
    is_one_of_several = question in snapshot.questions and len(snapshot.questions) > 1
    return snapshot.of(question).name if is_one_of_several else None


def _nothing() -> None:
    """Streamlit passes on only those values that have a callback."""
