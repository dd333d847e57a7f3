"""Who labeled when, and how fast."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from semisum.core.labels import LABELS, Kind
from semisum.labeling.actions import Action

BREAK = timedelta(minutes=30)


@dataclass
class Session:
    """One annotator's actions, with no long break among them."""

    annotator: str
    actions: list[Action]

    @property
    def start(self) -> datetime:
        return datetime.fromisoformat(self.actions[0].time)

    @property
    def end(self) -> datetime:
        return datetime.fromisoformat(self.actions[-1].time)

    @property
    def labels(self) -> int:
        """Sentences labeled. One that was corrected counts once."""
        latest = {entry.place: entry.answer for action in self.actions for entry in action.entries}
        return len([answer for answer in latest.values() if answer in LABELS])

    @property
    def pace(self) -> float | None:
        """Answers a minute. "No to the rest" is one answer."""
        seconds = (self.end - self.start).total_seconds()
        return 60 * (len(self.actions) - 1) / seconds if seconds >= 1 else None


def sessions_of(actions: Iterable[Action]) -> list[Session]:
    """Oldest first. Imported actions keep their times, so the log is not in their order."""
    found = []
    latest = dict[str, Session]()
    for action in sorted(actions, key=lambda action: action.time):
        name = action.annotator
        if action.kind is not Kind.LABEL:
            continue
        if name not in latest or datetime.fromisoformat(action.time) - latest[name].end > BREAK:
            latest[name] = Session(name, [])
            found.append(latest[name])
        latest[name].actions.append(action)
    return found
