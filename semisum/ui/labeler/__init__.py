"""The labeling component. One component for the whole document loses no key; widgets do."""

import zlib
from pathlib import Path

import streamlit as st

from semisum.core.errors import SemisumError
from semisum.ui import access, server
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


def show(opened: OpenProject, name: str, controls: events.Json | None = None) -> None:
    """Answer the browser's latest message. Without `controls`, only save what it still holds."""
    annotator = access.annotator()
    project = opened.file.id
    role = "labeler" if controls else "outbox"
    key = f"{role}-{project}-{zlib.crc32(annotator.encode())}"
    message = st.session_state.get(key, {}).get("message") or {}
    if message.get("project") != project:
        message = {}
    reply = events.receive(opened.file, message, opened.refusals)
    if controls:
        try:
            linked = st.query_params.get("document")
            reply |= views.describe(opened, annotator, message, linked, reply["undone"])
        except SemisumError as error:
            reply["problem"] = reply["problem"] or str(error)
    about = {"name": name, "annotator": annotator, "cookies": access.cookies()}
    about["stash"] = server.path_of(f"waiting/{project}")
    _component(key=key, data=reply | about | {"controls": controls}, on_message_change=lambda: None)
