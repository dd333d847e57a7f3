"""The names of people and of questions."""

import unicodedata

DEFAULT_QUESTION = "Summary"


def identity(name: str) -> str:
    """The same for every way to type one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
