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
    snapshot: Snapshot  # to read it, turned to the question that is open

    @property
    def place(self) -> dict[str, str]:
        """What a link needs, to lead to this project and question."""
        if len(self.snapshot.questions) == 1:
            return {"project": self.name}
        return {"project": self.name, "question": self.snapshot.name}
