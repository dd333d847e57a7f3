"""The encoder reads a project in the background, while the pages go by words."""

import threading
import time

from semisum.core.errors import EncoderError
from semisum.learning.summarizer import Summarizer

RETRY_SECONDS = 120  # after a failure; the network may be back


class _Stopped(BaseException):
    """No Exception, so that nothing on the way takes it for a fault."""


class Reading:
    def __init__(self, summarizers: frozenset[Summarizer], encoder: str | None) -> None:
        self._of = summarizers, encoder
        self.has_meaning = False
        self.is_running = encoder is not None
        self.status = ""  # for the user; empty where there is nothing to say
        self._failed_at: float | None = None
        self._is_wanted = True
        if encoder is not None:
            # A daemon, so that the server can stop without waiting for the rest.
            threading.Thread(target=self._run, args=self._of, daemon=True).start()

    def serves(self, summarizers: frozenset[Summarizer], encoder: str | None) -> bool:
        is_due = self._failed_at is not None and time.monotonic() > self._failed_at + RETRY_SECONDS
        return self._of == (summarizers, encoder) and not is_due

    def stop(self) -> None:
        self._is_wanted = False

    def _run(self, summarizers: frozenset[Summarizer], encoder: str) -> None:
        try:
            for each in summarizers:
                each.make_features()  # first, because labeling waits for those and not for meaning
            self.has_meaning = all(each.read_ahead(encoder, self._report) for each in summarizers)
            self.status = ""
        except _Stopped:
            pass
        except Exception as error:  # whatever it is, labeling goes on
            cause = error if isinstance(error, EncoderError) else f"The encoder failed ({error})."
            self.status = f"{cause} semisum goes by words alone."
            self._failed_at = time.monotonic()
        self.is_running = False

    def _report(self, doing: str, done: int, total: int) -> None:
        if not self._is_wanted:
            raise _Stopped
        share = f": {done / total:.0%}" if total else ""
        self.status = f"{doing}{share}. Until then, semisum goes by words."
