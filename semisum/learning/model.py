"""A trained model as a file: arrays and JSON, so that opening one runs no code."""

import io
import json
import zipfile
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from semisum.core import saving
from semisum.core.arrays import Array
from semisum.core.documents import Document, Summary
from semisum.core.errors import SemisumError
from semisum.core.kinds import BODY_ONLY, Kinds
from semisum.core.labels import no_answers
from semisum.core.saving import StrPath
from semisum.core.threads import one_thread
from semisum.formats.documents.limits import MEGABYTE
from semisum.learning.features import Features
from semisum.learning.features.blocks import BLOCKS
from semisum.learning.features.shared import SharedWording
from semisum.learning.features.statistics import Statistics
from semisum.learning.methods.calibration import Calibration
from semisum.learning.methods.design import DENSE, FIRST
from semisum.learning.methods.fit import Fit, Parameters
from semisum.learning.methods.two_view import CALIBRATION, NEIGHBOURS
from semisum.learning.selection import Length, SentenceCount
from semisum.learning.summarizer import Ranking, Settings, Summarizer, summarize_text
from semisum.meaning import encoder
from semisum.text.terms import Vocabulary

FORMAT_VERSION = 2
MAX_MEGABYTES = 2000  # unpacked
# Those of a file that lists none.
UNLISTED_BLOCKS = ["structure", "talk", "place", "worded like", "topic"]


@dataclass(frozen=True, eq=False)
class Model:
    """Scores each document alone, nearly as the project that it came from would have."""

    settings: Settings
    sentences: int  # a summary's length, where a call names none
    vocabulary: Vocabulary
    statistics: dict[str, Array]
    parameters: Parameters
    blocks: list[str]  # of features, which the parameters are for
    encoder_checksum: str | None  # of the files of the encoder that the settings name
    kinds: Kinds  # of text, which it summarizes

    @classmethod
    def train(cls, source: Summarizer, answers: Array, settings: Settings, sentences: int) -> Self:
        """Fit anew, without the wording that only one document has: it may be a name."""
        # A new one measures just what this method needs.
        summarizer = Summarizer(source.corpus, source.caches, source.kinds)
        if not summarizer.corpus.documents:
            raise SemisumError("A model needs documents to learn from.")
        corpus = summarizer.scope.corpus
        shared = SharedWording(corpus, settings.description)
        statistics = Statistics(may_keep=shared.holds)
        summarizer.features = Features(corpus, shared.vocabulary, statistics)
        parameters = summarizer.rank(answers, settings).scoped.parameters
        needed = settings.as_needed(summarizer.scope.narrowed(answers))
        meaning = summarizer.meaning(needed.encoder)
        return cls(
            replace(settings, encoder=meaning.encoder.name if meaning else None),
            sentences,
            shared.vocabulary,
            statistics.arrays,
            parameters,
            summarizer.features.blocks,
            meaning.encoder.checksum if meaning else None,
            source.kinds,
        )

    @classmethod
    def load(cls, path: StrPath) -> Self:
        path = Path(path).expanduser()
        if not path.is_file():
            raise SemisumError(f"There is no model file {str(path)!r}.")
        if not zipfile.is_zipfile(path):
            raise SemisumError(f"{path.name} is damaged, or is not a semisum model.")
        try:
            model = cls.from_bytes(path.read_bytes())
            model.summarize("A trial shows that the parts fit.")
        except SemisumError as error:
            raise SemisumError(f"{path.name} cannot be used. {error}") from error
        except Exception as error:  # a stranger's arrays can be wrong in any way
            raise SemisumError(f"{path.name} is damaged, or is not a semisum model.") from error
        return model

    def save(self, path: StrPath) -> None:
        with saving.output(Path(path)) as file:
            file.write(self.to_bytes())

    def to_bytes(self) -> bytes:
        header = {
            "format": FORMAT_VERSION,
            "settings": asdict(self.settings),
            "sentences": self.sentences,
            "vocabulary": self.vocabulary,
            "statistics": list(self.statistics),
            "parameters": list(self.parameters),
            "blocks": self.blocks,
            "encoder checksum": self.encoder_checksum,
            "kinds": sorted(self.kinds),
        }
        text = np.frombuffer(json.dumps(header).encode(), dtype=np.uint8)
        file = io.BytesIO()
        np.savez_compressed(file, *self.statistics.values(), *self.parameters.values(), header=text)
        return file.getvalue()

    @one_thread()
    def rank(self, documents: Iterable[Document]) -> Ranking:
        self._require_encoder()
        summarizer = Summarizer(documents, kinds=self.kinds)
        corpus = summarizer.scope.corpus
        statistics = Statistics(self.statistics)
        summarizer.features = Features(corpus, self.vocabulary, statistics, self.blocks)
        score = summarizer.learner(self.settings).apply(self.parameters)
        answers = no_answers(summarizer.corpus.bounds.total)
        kept = self.parameters.get(CALIBRATION)
        chances = None if kept is None else Calibration(*kept).chances
        return Ranking(summarizer, answers, Fit(corpus.bounds, score, score, chances=chances))

    def summarize(
        self,
        text: str,
        sentences: SentenceCount | None = None,
        *,
        words: int | None = None,
        ratio: float | None = None,
    ) -> Summary:
        length = Length(sentences, words, ratio).or_else(self.sentences)
        return summarize_text(text, self.rank, length)

    def _require_encoder(self) -> None:
        """Its weights mean nothing without the very encoder that they were learned with."""
        name = self.settings.encoder
        if name and encoder.load(name).checksum != self.encoder_checksum:
            raise SemisumError(f"The encoder {name} has changed since this model was saved.")

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_MEGABYTES * MEGABYTE:
                raise SemisumError(f"It is larger than {MAX_MEGABYTES} MB when unpacked.")
        with np.load(io.BytesIO(data), allow_pickle=False) as file:
            header = json.loads(file["header"].tobytes())
            blocks = header.get("blocks", UNLISTED_BLOCKS)
            if header["format"] > FORMAT_VERSION or not set(blocks) <= set(BLOCKS):
                raise SemisumError("It was saved by a newer semisum. Upgrade to open it.")
            arrays = (file[f"arr_{number}"] for number in range(len(file) - 1))
            statistics = {name: next(arrays) for name in header["statistics"]}
            parameters = {name: next(arrays) for name in header["parameters"]}
        return cls(
            Settings(**header["settings"]),
            header["sentences"],
            Vocabulary(*header["vocabulary"]),
            statistics,
            _upgraded(parameters) if header["format"] == 1 else parameters,
            blocks,
            header.get("encoder checksum"),
            BODY_ONLY.union(header.get("kinds", ())),
        )


def _upgraded(parameters: Parameters) -> Parameters:
    """Format 1 has two-view CEM's parameters under other names."""
    upgraded = dict(parameters)
    if "dense" in upgraded:
        upgraded[FIRST], of_blocks = np.split(upgraded.pop("dense"), [3])
        upgraded[NEIGHBOURS] = 0.12 * upgraded.pop("reads")
        if len(of_blocks):
            upgraded[DENSE] = of_blocks
    return upgraded
