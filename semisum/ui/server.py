"""What semisum adds to Streamlit's web server."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from semisum.ui import downloads

_WAITING = "semisum-waiting-"  # the cookies of labeler/stash.js
_NO_ADDRESS = "localhost"  # what Streamlit's `browser.serverAddress` is if nobody sets it


class RefuseOtherSites:
    """Streamlit would refuse them too, but only after asking an outside service for our address."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http" and _is_foreign(Headers(scope=scope)):
            answer = PlainTextResponse("Other sites cannot use semisum.", 403)
        elif scope["type"] == "websocket" and _is_foreign(Headers(scope=scope)):
            answer = WebSocketClose()
        await answer(scope, receive, send)


MIDDLEWARE = [Middleware(RefuseOtherSites)]


def routes() -> list[Route]:
    return [
        Route(path_of("download/{token}"), downloads.serve),
        Route(path_of("waiting/{project}"), _waiting),
    ]


def path_of(route: str) -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/{route}" if base else f"/{route}"


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Open the browser, which Streamlit does only for a plain script."""
    if not st.get_option("server.headless"):
        # In a thread, because a browser in the terminal would keep the server from starting.
        threading.Thread(target=webbrowser.open, args=[_own_address()], daemon=True).start()
    yield


def _own_address() -> str:
    host = st.get_option("browser.serverAddress")
    listening = st.get_option("server.address")
    if host == _NO_ADDRESS and listening not in (None, "0.0.0.0", "::"):
        host = f"[{listening}]" if ":" in listening else listening
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{host}:{st.get_option('server.port')}{path_of('')}"


def _is_foreign(headers: Headers) -> bool:
    """Whether the request is from a page that is neither ours, nor named in the settings."""
    if "origin" not in headers or not st.get_option("server.enableCORS"):
        return False
    named = list(st.get_option("server.corsAllowedOrigins"))
    if (address := st.get_option("browser.serverAddress")) != _NO_ADDRESS:
        named.append(address)
    try:
        origin = urlsplit(headers["origin"])
    except ValueError:
        return True
    is_named = any(origin.hostname == _host_name(name) for name in named if name.strip())
    return origin.netloc != headers.get("host") and not is_named


def _host_name(address: str) -> str | None:
    return urlsplit(address.strip() if "://" in address else f"//{address.strip()}").hostname


def _waiting(request: Request) -> Response:
    """Hand the browser its own cookies: a page cannot read those that are for another path."""
    own = {name: value for name, value in request.cookies.items() if name.startswith(_WAITING)}
    return JSONResponse(own, headers={"Cache-Control": "no-store"})
