"""What a project saves besides documents and actions."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any, Generic, TypeVar

from semisum.core.errors import SemisumError
from semisum.learning.methods import DEFAULT_METHOD
from semisum.learning.selection import DEFAULT_SENTENCES, Length
from semisum.learning.summarizer import Settings
from semisum.meaning import names

T = TypeVar("T")

MAX_GUIDELINES = 10_000


@dataclass(frozen=True)
class Setting(Generic[T]):
    name: str  # in the file
    default: T
    check: Callable[[T], object] = lambda _: None  # it raises at a wrong value
    tidy: Callable[[T], object] | None = None  # what is saved, if not the value as it is
    is_shared: bool = False  # by all questions; otherwise each has its own

    def as_saved(self, value: T) -> object:
        self.check(value)
        if self.tidy:
            return self.tidy(value)
        plain: Any = type(self.default)  # NumPy's numbers are no JSON
        return plain(value)


def _check_guidelines(text: str) -> None:
    if not isinstance(text, str) or len(text) > MAX_GUIDELINES:
        raise SemisumError(f"Guidelines are text of at most {MAX_GUIDELINES:,} characters.")


def _check_sentences(count: int) -> None:
    if Length(count).is_automatic:
        raise SemisumError("This setting is a number. Set `automatic` to True instead.")


def _checked_automatic(value: bool | None) -> bool | None:
    if value not in (True, False, None):
        raise SemisumError(f"`automatic` is True, False or None, not {value!r}.")
    return None if value is None else bool(value)


def _check_overlap(share: float) -> None:
    if not (isinstance(share, Real) and 0 <= share <= 1):
        raise SemisumError(f"The overlap is a share from 0 to 1, not {share!r}.")


METHOD = Setting("method", DEFAULT_METHOD, Settings)
DESCRIPTION = Setting("description", "", lambda text: Settings(description=text))
ENCODER = Setting[str | None]("encoder", names.AUTO, tidy=names.checked, is_shared=True)
# Where no call says.
SUMMARY_SENTENCES = Setting("summary_sentences", DEFAULT_SENTENCES, _check_sentences)
# Whether the app and the table take every match. None leaves it to `Snapshot.is_automatic`.
AUTOMATIC = Setting[bool | None]("automatic", None, tidy=_checked_automatic)
REACH = Setting("reach", 0, lambda reach: Length(reach=reach))
GUIDELINES = Setting("guidelines", "", _check_guidelines)
# The share of documents that everyone labels.
OVERLAP = Setting("overlap", 0.0, _check_overlap, is_shared=True)
DRAWN = Setting[dict[str, str]]("drawn", {})  # for whom each check document was drawn
ASPECT = Setting("aspect", "")  # which of the documents' `aspects` is its reference
# How many of the first documents features are measured on. None stands for all.
BASE = Setting[int | None]("base", None, is_shared=True)
