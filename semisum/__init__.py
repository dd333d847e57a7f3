"""Label a few sentences, and summarize every document your way."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from semisum.core.documents import Sentence, Summary
    from semisum.core.errors import SemisumError, SemisumWarning
    from semisum.formats.import_report import Report
    from semisum.learning.methods.cem import ClassificationEM as ClassificationEM
    from semisum.learning.model import Model
    from semisum.learning.summarizer import summarize
    from semisum.project import Project, Question

__all__ = [
    "Model",
    "Project",
    "Question",
    "Report",
    "SemisumError",
    "SemisumWarning",
    "Sentence",
    "Summary",
    "summarize",
]

# Each is imported at its first use, so that a process which only reads files starts quickly.
_MODULES = {
    "ClassificationEM": "learning.methods.cem",
    "Model": "learning.model",
    "Project": "project",
    "Question": "project",
    "Report": "formats.import_report",
    "SemisumError": "core.errors",
    "SemisumWarning": "core.errors",
    "Sentence": "core.documents",
    "Summary": "core.documents",
    "summarize": "learning.summarizer",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'semisum' has no attribute {name!r}")
    return getattr(import_module(f"semisum.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_MODULES]
