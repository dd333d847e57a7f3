"""Small changes that make texts storable and comparable."""

import re

_HYPHEN_IN_WORD = re.compile(r"-(?<=[^\W\d]-)(?=[^\W\d])")  # the hyphen first, which is faster


def well_formed(text: str) -> str:
    """Replace halves of surrogate pairs, which JSON and file names allow and UTF-8 does not."""
    return text.encode(errors="replace").decode()


def without_spaces(text: str) -> str:
    """What stays the same in a text when a tool changes its line ends or spacing."""
    return "".join(text.split())


def comparable(text: str) -> str:
    """The same for sentences that differ only in letter case, spacing and hyphens in words."""
    return " ".join(_HYPHEN_IN_WORD.sub("", text).casefold().split())
