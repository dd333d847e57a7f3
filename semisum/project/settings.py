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


def _check_overlap(share: float) -> None:
    if not (isinstance(share, Real) and 0 <= share <= 1):
        raise SemisumError(f"The overlap is a share from 0 to 1, not {share!r}.")


METHOD = Setting("method", DEFAULT_METHOD, Settings)
DESCRIPTION = Setting("description", "", lambda text: Settings(description=text))
ENCODER = Setting[str | None]("encoder", names.AUTO, tidy=names.checked, is_shared=True)
SUMMARY_SENTENCES = Setting("summary_sentences", DEFAULT_SENTENCES, Length)  # where no call says
GUIDELINES = Setting("guidelines", "", _check_guidelines)
# The share of documents that everyone labels.
OVERLAP = Setting("overlap", 0.0, _check_overlap, is_shared=True)
DRAWN = Setting[dict[str, str]]("drawn", {})  # for whom each check document was drawn
