"""The labeling component. One component for the whole document loses no key; widgets do."""

import json
import zlib
from pathlib import Path
from urllib.parse import quote

import streamlit as st

from semisum.core.documents import Sentence
from semisum.core.errors import SemisumError
from semisum.project.snapshot import Snapshot
from semisum.ui import access, server
from semisum.ui.labeler import events, spots, views
from semisum.ui.open_project import OpenProject


def _source(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


# Streamlit takes one module, so the scripts are joined: each uses only those before it.
_SCRIPTS = [
    "stash",
    "channel",
    "search",
    "session",
    "spots",
    "text",
    "results",
    "view",
    "guards",
    "navigation",
    "labeler",
]
_component = st.components.v2.component(
    "semisum_labeler",
    html=_source("labeler.html"),
    css=_source("labeler.css"),
    js=_source(*(f"{name}.js" for name in _SCRIPTS)),
)


def show(
    opened: OpenProject,
    name: str,
    question: str,
    controls: events.Json | None = None,
    spot_checks: int | None = None,
) -> bool:
    """Answer the browser's latest message. Without `controls`, only save the answers in it.

    With `spot_checks`, it asks those until there are so many, and no suggestions.
    It tells whether the user is leaving: for the next question, or at the end of the spot checks.
    """
    annotator = access.annotator()
    project = opened.file.id
    role = f"{'spots' if spot_checks else 'labeler'}-{question}" if controls else "outbox"
    key = f"{role}-{project}-{zlib.crc32(annotator.encode())}"
    message = st.session_state.get(key, {}).get("message") or {}
    if message.get("project") != project:
        message = {}
    reply = events.receive(opened.file, message, opened.refusals)
    if controls:
        try:
            if spot_checks:
                reply |= spots.describe(opened, message, question, spot_checks)
            else:
                linked = st.query_params.get("document")
                undone = reply["undone"]
                reply |= views.describe(opened, annotator, message, linked, undone, question)
        except SemisumError as error:
            reply["problem"] = reply["problem"] or str(error)
    about: events.Json = {"name": name, "annotator": annotator, "cookies": access.cookies()}
    about["stash"] = server.path_of(f"waiting/{project}")
    about |= {"question": question, "topic": _topic(opened.file.snapshot(), question)}
    data = reply | about | {"controls": controls, "spotting": bool(spot_checks)}
    _component(key=key, data=data, on_message_change=_nothing)
    return _is_leaving(message)


def _is_leaving(message: events.Json) -> bool:
    """The browser repeats that until it has left, and only the first time counts."""
    heard: set[str] = st.session_state.setdefault("farewells", set())
    farewell = str(message.get("leave") or "")
    if not farewell or farewell in heard:
        return False
    heard.add(farewell)
    return True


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
