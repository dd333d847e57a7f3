"""Label a few sentences, and summarize every document your way."""

from semisum.documents import Report, Sentence, Summary
from semisum.errors import SemisumError
from semisum.model import Model
from semisum.project import Project
from semisum.summarizer import summarize

__all__ = ["Model", "Project", "Report", "SemisumError", "Sentence", "Summary", "summarize"]


def __getattr__(name: str) -> type:
    if name != "ClassificationEM":
        raise AttributeError(f"module 'semisum' has no attribute {name!r}")
    from semisum.methods.cem import ClassificationEM  # scikit-learn is slow to import

    return ClassificationEM
