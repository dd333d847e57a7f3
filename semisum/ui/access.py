"""Who is at this browser, and whether they may come in."""

import hmac
import ipaddress
import os
import secrets
import time
from urllib.parse import unquote

import streamlit as st

from semisum.core.names import identity
from semisum.formats.labels.names import is_reserved
from semisum.labeling.annotator import DEFAULT_ANNOTATOR
from semisum.project import home

MAX_NAME = 40
_NAME = "semisum-annotator"
_GUEST = "guest-"


def is_shared() -> bool:
    """Whether anyone but this computer's user could reach the app, however it was started."""
    hosts = st.get_option("server.allowedHosts") or ["*"]
    local = all(map(_is_loopback, [st.get_option("server.address") or "", *hosts]))
    proxied = any(header in st.context.headers for header in ("X-Forwarded-For", "Forwarded"))
    return bool(os.environ.get(home.KEY)) or proxied or not local


def require() -> None:
    """Stop the page, unless the app is private or the visitor has given the key."""
    if not is_shared() or st.session_state.get("admitted"):
        return
    cookie, token = _pass()
    if _same(st.context.cookies.get(cookie, ""), token):
        st.session_state["admitted"] = True
        return
    _, middle, _ = st.columns(3)
    with middle, st.form("sign-in"):
        st.subheader("semisum", anchor=False)
        key = st.text_input("Access key", type="password", help="Ask whoever started the app.")
        name = st.text_input(
            "Your name", max_chars=MAX_NAME, help="Your labels are saved under it."
        )
        if st.form_submit_button("Enter", type="primary"):
            if _same(key.strip(), _key()):
                st.session_state["admitted"] = True
                rename(name)
                st.rerun()
            time.sleep(1)  # slows guessing
            st.error("That is not the key.")
    st.stop()


def annotator() -> str:
    if linked := st.query_params.pop("annotator", None):
        rename(linked)
    if "annotator" not in st.session_state:
        rename(unquote(st.context.cookies.get(_NAME, "")))
    # Strangers must not all be "me", or they would overwrite each other's answers.
    unnamed = _GUEST + secrets.token_hex(2) if is_shared() else DEFAULT_ANNOTATOR
    return str(st.session_state.setdefault("annotator", unnamed))


def is_unnamed(name: str) -> bool:
    return identity(name) == DEFAULT_ANNOTATOR or name.startswith(_GUEST)


def rename(name: str) -> None:
    name = " ".join(name.split())[:MAX_NAME]
    if name and not is_reserved(name):
        st.session_state["annotator"] = name


def cookies() -> dict[str, str]:
    """For the labeling component to set, so that a reload asks for nothing."""
    values = {_NAME: annotator()}
    if is_shared():
        name, token = _pass()
        values[name] = token
    return values


def _pass() -> tuple[str, str]:
    """A cookie's name and value. Cookies ignore ports, so the name has the app's."""
    token = hmac.new(_key().encode(), b"semisum pass", "sha256").hexdigest()
    return f"semisum-pass-{st.get_option('server.port')}", token


def _key() -> str:
    return os.environ.get(home.KEY, "").strip() or _generated_key()


@st.cache_resource(show_spinner=False)
def _generated_key() -> str:
    return home.new_key()


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode())


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
