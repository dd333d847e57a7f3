"""The documents that people have open or are about to, before a label makes them theirs."""

import threading
import time
from collections import deque
from collections.abc import Iterable

IDLE_SECONDS = 15 * 60


class Claims:
    def __init__(self) -> None:
        self.lock = threading.Lock()  # held from choosing documents to claiming them
        self._latest: dict[str, tuple[float, deque[set[str]]]] = {}

    def of_others(self, annotator: str) -> set[str]:
        since = time.monotonic() - IDLE_SECONDS
        self._latest = {name: claim for name, claim in self._latest.items() if claim[0] > since}
        others = (offers for name, (_, offers) in self._latest.items() if name != annotator)
        return {document for offers in others for offer in offers for document in offer}

    def claim(self, annotator: str, documents: Iterable[str]) -> None:
        """The offer before stays too: the browser may take it up while this one is on its way."""
        _, offers = self._latest.get(annotator, (0, deque[set[str]](maxlen=2)))
        offers.append(set(documents))
        self._latest[annotator] = time.monotonic(), offers
