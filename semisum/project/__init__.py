"""The one entry object. It delegates, and holds no algorithm. Each module adds one subject."""

from semisum.project.base import DEFAULT_ANNOTATOR, State, Version
from semisum.project.documents import Documents
from semisum.project.measures import Measures
from semisum.project.review import Review
from semisum.project.summaries import Summaries

__all__ = ["DEFAULT_ANNOTATOR", "Project", "State", "Version"]


class Project(Documents, Summaries, Measures, Review):
    """Documents, labels and settings in one SQLite file, which is created if it is missing.

    Every call sees what other threads and processes have saved. A call that labels returns only
    when the label is committed; if it has a `key` that was used before, it changes nothing.
    """
