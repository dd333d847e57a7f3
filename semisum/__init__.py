"""Label a few sentences, and summarize every document your way."""

from semisum.core.documents import Sentence, Summary
from semisum.core.errors import SemisumError, SemisumWarning
from semisum.formats.import_report import Report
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


def __getattr__(name: str) -> type:
    if name != "ClassificationEM":
        raise AttributeError(f"module 'semisum' has no attribute {name!r}")
    from semisum.learning.methods.cem import ClassificationEM  # scikit-learn is slow to import

    return ClassificationEM
