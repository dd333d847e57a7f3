"""A project: its file, a snapshot of that, and the library's face. No algorithm is here."""

from semisum.project.project import Project

__all__ = ["Project"]
