"""What every part of a page is given."""

from typing import NamedTuple

from semisum.project.project import Project
from semisum.project.snapshot import Snapshot


class Page(NamedTuple):
    """What one run of a page shows.

    A callback keeps only the project: it outlives the run, and would hold a snapshot in memory.
    """

    name: str  # of the project
    project: Project  # to change it
    snapshot: Snapshot  # to read it
