"""What the `encoder` setting can hold, and which model it stands for."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from semisum.core.arrays import thinning
from semisum.core.errors import SemisumError
from semisum.text.language import is_english

AUTO = "auto"
NONE = "none"  # for None, where only text can be given
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
VARIABLE = "SEMISUM_ENCODER"  # what AUTO stands for on this machine

ENGLISH_SHARE = 0.9  # of the documents; the English model is better and twice as fast
SAMPLE = 50  # documents
EXCERPT = 1000  # characters from the middle of each

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def checked(given: object) -> str | None:
    """As it is saved. A folder gets its whole path, so that it is found from anywhere."""
    if given is None or given == NONE:
        return None
    if isinstance(given, str | os.PathLike) and (name := os.fspath(given)):
        folder = Path(name).expanduser()
        if name != AUTO and folder.is_dir():
            return str(folder.resolve())
        if name == AUTO or is_on_hub(name):
            return name
    raise SemisumError(
        f"An encoder is {AUTO}, {NONE}, a folder, or a model's name such as {ENGLISH}. "
        f"{given!r} is none of these."
    )


def is_on_hub(name: str) -> bool:
    return bool(_HUB_NAME.fullmatch(name))


def resolve(setting: str, texts: Sequence[str]) -> str | None:
    """The model for these documents."""
    name = checked(os.environ.get(VARIABLE) or AUTO) if setting == AUTO else setting
    if name != AUTO:
        return name
    sample = texts[thinning(len(texts), SAMPLE)]
    english = sum(is_english(_middle(text)) for text in sample)
    return ENGLISH if english >= ENGLISH_SHARE * len(sample) else MULTILINGUAL


def _middle(text: str) -> str:
    start = max(0, len(text) - EXCERPT) // 2
    return text[start : start + EXCERPT]
