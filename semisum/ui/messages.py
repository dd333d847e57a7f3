"""Plain messages, in which users' text stays text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from semisum.core.errors import SemisumError


def literal(text: str) -> str:
    """Markdown that shows this text as it is: a code span, in which nothing is interpreted."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {' '.join(text.split())} {fence}"


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show a problem that the user can fix as one line, and not as a traceback."""
    try:
        yield
    except SemisumError as error:
        st.error(literal(str(error)))


@contextmanager
def toasted_errors() -> Iterator[None]:
    """The same, from a callback, where a line would move the whole page."""
    try:
        yield
    except SemisumError as error:
        st.toast(literal(str(error)), icon=":material/error:")
