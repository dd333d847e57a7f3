"""Messages and progress on standard error, which keeps them out of a result."""

import sys
from collections.abc import Callable

# What is being done, how much of it is, and how much there is. It may raise, to stop the work.
Progress = Callable[[str, int, int], object]

_CLEAR_LINE = "\r\x1b[K"


def say(message: str) -> None:
    start = _CLEAR_LINE if sys.stderr.isatty() else ""
    print(start + message, file=sys.stderr, flush=True)


def show_progress(doing: str, done: int, total: int) -> None:
    """One line that is written over, and only on a terminal. A total of 0 is not known yet."""
    if not sys.stderr.isatty():
        return
    if done == total:
        line = ""
    elif total:
        line = f"{doing}: {done:,} of {total:,}"
    else:
        line = f"{doing}: {done:,}"
    print(_CLEAR_LINE + line, end="", file=sys.stderr, flush=True)
