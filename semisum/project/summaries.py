"""What the model makes of the documents."""

from collections.abc import Iterable
from pathlib import Path

from semisum import exports, readers, saving
from semisum.arrays import Array
from semisum.documents import Reason, Summary
from semisum.errors import SemisumError
from semisum.methods.fit import Iteration
from semisum.model import Model
from semisum.project.base import Base, StrPath
from semisum.readers.plain import squeezed
from semisum.selection import Length


class Summaries(Base):
    def scores(self, document: str) -> Array:
        """One score a sentence, given every label so far. Higher is better."""
        return self.ranking().scores(document)

    def summarize(
        self,
        sentences: int | None = None,
        *,
        words: int | None = None,
        ratio: float | None = None,
        seconds: float | None = None,
        documents: Iterable[str] | None = None,
    ) -> list[Summary]:
        length = Length(sentences, words, ratio, seconds).or_else(self.summary_sentences)
        ids = [documents] if isinstance(documents, str) else documents
        return self.ranking().summaries(length, ids)

    def save_summaries(
        self,
        path: StrPath,
        summaries: Iterable[Summary] | None = None,
        format: str | None = None,
        full_text: bool = False,
    ) -> None:
        """Write these summaries, or all, to a file. The format defaults to its ending."""
        corpus, chosen = self.corpus, self.summarize() if summaries is None else summaries
        writer = exports.find(format, Path(path), full_text)
        self.check_output(Path(path))
        with saving.output(Path(path)) as file:
            writer.write(((corpus[s.document], s) for s in chosen), file)

    def check_output(self, path: Path | None) -> None:
        """Refuse to replace the project's file, or one that a document of it was read from."""
        saving.check_target(path, [self.path])
        if path is None or not path.expanduser().is_file():
            return
        name = path.expanduser().resolve().name
        texts = {squeezed(d.text) for d in self.corpus.documents if Path(d.id).name == name}
        held = readers.sort_out(readers.read_paths([path]))[0] if texts else []
        if any(squeezed(document.text) in texts for document in held):
            raise SemisumError(f"{path} is a document of this project. Write to another file.")

    def model(self) -> Model:
        """What the project has learned, for other documents."""
        version, summarizer, answers = self.state()
        documents = summarizer.corpus.documents
        return Model.train(documents, answers, version.settings, self.summary_sentences)

    def explain(self, document: str, index: int) -> list[Reason]:
        """The features and phrases that raised or lowered a sentence's score, strongest first."""
        ranking = self.ranking()
        return ranking.why(ranking.corpus.row(document, index))

    def learned(self) -> list[Reason]:
        """The features and phrases that matter most over the whole corpus."""
        return self.ranking().learned()

    def history(self) -> tuple[Iteration, ...]:
        """The iterations of the current CEM fit."""
        return self.ranking().fit.history
