"""Downloads that are made after the click, from what the page holds then.

Streamlit's own download button asks for its file at once. That races the rerun which leaving a
text box starts, and the file is stale or never comes. An ordinary button waits its turn.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import quote, urljoin
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response

STYLE = '[data-testid="stLayoutWrapper"]:has(> [class*="st-key-fetch-"]) { display: none; }'


@dataclass
class _File:
    name: str
    data: bytes | None  # None once the browser has it
    token: str = field(default_factory=secrets.token_urlsafe)


# A file belongs to its browser's session, and goes when that does.
_files = WeakValueDictionary[str, _File]()


def button(
    label: str,
    make: Callable[[], str | bytes],
    name: str,
    help: str | None = None,
    disabled: bool = False,
) -> None:
    key = f"download {label} {name}"
    if st.button(label, key, help, disabled=disabled):
        with st.spinner("Preparing…"):
            data = make()
        file = _File(name, data.encode() if isinstance(data, str) else data)
        _files[file.token] = file
        st.session_state[f"file of {key}"] = file
    # An unseen frame fetches it. That stays through reruns, until the file has gone out.
    latest = st.session_state.get(f"file of {key}")
    if latest and latest.token in _files:
        with st.container(key=f"fetch-{latest.token}"):
            st.iframe(urljoin(st.context.url or "/", f"download/{latest.token}"), height=1)


def serve(request: Request) -> Response:
    """Each file is given once, to whoever has its secret address."""
    file = _files.pop(request.path_params["token"], None)
    if file is None:
        return Response(status_code=204)
    data = file.data
    file.data = None
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}",
        "Cache-Control": "no-store",
    }
    return Response(data, headers=headers, media_type="application/octet-stream")
