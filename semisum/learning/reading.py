"""Reading a corpus for meaning: the slow step, which a fit waits for and a page does not."""

import threading
import warnings
from functools import partial
from pathlib import Path

from semisum.core.errors import EncoderError, SemisumWarning
from semisum.core.terminal import Progress, show_progress
from semisum.core.threads import CORES, one_thread
from semisum.learning.features import Features
from semisum.learning.features.meaning import Meaning
from semisum.meaning import encoder, names
from semisum.meaning.vectors import Hands, vectors_of

ALL_BUT_ONE = max(1, CORES - 1)  # which leaves the pages a core


class Reader:
    """Keeps one corpus's meaning, by the encoder that was last asked for."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._latest: dict[str, Meaning | None] = {}  # by the setting
        self._lock = threading.Lock()

    def meaning(self, setting: str | None, features: Features) -> Meaning | None:
        """With an encoder that cannot be had, it says so once and gives None."""
        if setting is None:
            return None
        with self._lock:
            if setting not in self._latest:
                try:
                    meaning = self._read(setting, features, show_progress, CORES)
                except EncoderError as error:
                    warnings.warn(f"{error} semisum goes by words alone.", SemisumWarning, 2)
                    meaning = None
                self._latest = {setting: meaning}
            return self._latest[setting]

    def read_ahead(
        self, setting: str, features: Features, progress: Progress, hands: Hands
    ) -> Meaning | None:
        """So that nothing has to wait later. It raises EncoderError."""
        meaning = self._read(setting, features, progress, hands)
        if meaning:
            _ = meaning.vocabulary
        self._latest = {setting: meaning}
        return meaning

    def _read(
        self, setting: str, features: Features, progress: Progress, hands: Hands
    ) -> Meaning | None:
        name = names.resolve(setting, [document.text for document in features.corpus.documents])
        if name is None:
            return None
        loaded = encoder.load(name, progress)
        encode = partial(
            vectors_of, encoder=loaded, folder=self._folder, hands=hands, progress=progress
        )
        with one_thread():
            return Meaning(features, loaded, encode)
