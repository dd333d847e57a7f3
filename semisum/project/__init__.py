"""A project: its file, a snapshot of that, and the library's face. No algorithm is here."""

from semisum.project.project import Project
from semisum.project.question import Question

__all__ = ["Project", "Question"]
