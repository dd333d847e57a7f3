"""What one question has learned, for documents outside its project."""

import zipfile
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

from semisum.core import saving
from semisum.core.arrays import Array
from semisum.core.documents import Document, Summary
from semisum.core.errors import SemisumError
from semisum.core.kinds import BODY_ONLY, Kinds
from semisum.core.labels import is_label, no_answers
from semisum.core.names import DEFAULT_QUESTION, identity
from semisum.core.saving import StrPath
from semisum.core.threads import one_thread
from semisum.learning import model_file
from semisum.learning.features import Features
from semisum.learning.features.shared import SharedWording
from semisum.learning.features.statistics import Statistics
from semisum.learning.methods import DEFAULT_METHOD
from semisum.learning.methods.calibration import Calibration
from semisum.learning.methods.fit import Fit, Parameters
from semisum.learning.methods.two_view import CALIBRATION
from semisum.learning.model_file import Stored
from semisum.learning.selection import Length, SentenceCount
from semisum.learning.summarizer import Ranking, Settings, Summarizer, summarize_text
from semisum.meaning import encoder
from semisum.text.terms import Vocabulary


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
    question: str = DEFAULT_QUESTION
    labels: int | None = None  # that it learned from; older files do not say
    automatic: bool = False  # whether its column of a table has an automatic length
    reach: int = 0

    @classmethod
    def train(cls, source: Summarizer, answers: Array, settings: Settings, sentences: int) -> Self:
        """Fit anew, without names, and without the wording that only one document has."""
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
            dict(sorted(statistics.arrays.items())),  # threads measure them in any order
            parameters,
            summarizer.features.blocks,
            meaning.encoder.checksum if meaning else None,
            source.kinds,
            labels=int(is_label(answers).sum()),
        )

    @classmethod
    def load(cls, path: StrPath, question: str | None = None) -> Self:
        """The model of the question with this name, or else the file's first."""
        models = cls.load_all(path)
        for model in models:
            if question is None or identity(model.question) == identity(question):
                return model
        known = ", ".join(model.question for model in models)
        raise SemisumError(f"There is no question {question!r}. The model file has {known}.")

    @classmethod
    def load_all(cls, path: StrPath) -> list[Self]:
        path = Path(path).expanduser()
        if not path.is_file():
            raise SemisumError(f"There is no model file {str(path)!r}.")
        damaged = SemisumError(f"{path.name} is damaged, or is not a semisum model.")
        if not zipfile.is_zipfile(path):
            raise damaged
        try:
            first, *others = map(cls._from_stored, model_file.unpack(path.read_bytes()))
            for model in (first, *others):
                model.summarize("A trial shows that the parts fit.")
        except SemisumError as error:
            raise SemisumError(f"{path.name} cannot be used. {error}") from error
        except Exception as error:  # a stranger's arrays can be wrong in any way
            raise damaged from error
        return [first, *others]

    def save(self, path: StrPath, *others: "Model") -> None:
        """The file can hold the models of other questions too."""
        with saving.output(Path(path)) as file:
            file.write(self.to_bytes(*others))

    def to_bytes(self, *others: "Model") -> bytes:
        return model_file.pack([model._stored() for model in (self, *others)])

    def length(self, given: Length) -> Length:
        """Of a summary: the one given, or else its own."""
        is_old = self.settings.method == DEFAULT_METHOD and CALIBRATION not in self.parameters
        if given.is_automatic and is_old:
            raise SemisumError(
                "This model is from an earlier semisum, and has no automatic length. "
                "Save it again from its project."
            )
        return replace(given.or_else(self.sentences), reach=self.reach)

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
        calibration = None if kept is None else Calibration(*kept)
        meaning = summarizer.meaning(self.settings.encoder)
        fit = Fit(corpus.bounds, score, score, calibration=calibration, meaning=meaning)
        return Ranking(summarizer, answers, fit)

    def summarize(
        self,
        text: str,
        sentences: SentenceCount | None = None,
        *,
        words: int | None = None,
        ratio: float | None = None,
    ) -> Summary:
        length = self.length(Length(sentences, words, ratio))
        return summarize_text(text, self.rank, length)

    def _require_encoder(self) -> None:
        """Its weights mean nothing without the very encoder that they were learned with."""
        name = self.settings.encoder
        if name and encoder.load(name).checksum != self.encoder_checksum:
            raise SemisumError(f"The encoder {name} has changed since this model was saved.")

    def _stored(self) -> Stored:
        about = {
            "settings": asdict(self.settings),
            "sentences": self.sentences,
            "vocabulary": self.vocabulary,
            "blocks": self.blocks,
            "encoder checksum": self.encoder_checksum,
            "kinds": sorted(self.kinds),
            "question": self.question,
            "labels": self.labels,
            "automatic": self.automatic,
            "reach": self.reach,
        }
        return Stored(about, self.statistics, self.parameters)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls._from_stored(model_file.unpack(data)[0])

    @classmethod
    def _from_stored(cls, stored: Stored) -> Self:
        about = stored.about
        return cls(
            Settings(**about["settings"]),
            about["sentences"],
            Vocabulary(*about["vocabulary"]),
            stored.statistics,
            stored.parameters,
            about["blocks"],
            about.get("encoder checksum"),
            BODY_ONLY.union(about.get("kinds", ())),
            str(about.get("question", DEFAULT_QUESTION)),
            about.get("labels"),
            bool(about.get("automatic")),
            about.get("reach", 0),
        )
