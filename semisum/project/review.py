"""Are the labels right, and do the annotators agree?"""

from typing import NamedTuple

from semisum.answers import SETTLED, is_person
from semisum.documents import Sentence
from semisum.evaluation import review
from semisum.evaluation.agreement import Agreement, Ballots, agreement
from semisum.project.labels import Labels, answer_of, entry
from semisum.sessions import Session, sessions


class Doubt(NamedTuple):
    sentence: Sentence
    label: bool
    chance: float  # that the label is wrong


class Disagreement(NamedTuple):
    sentence: Sentence
    labels: dict[str, bool]  # by annotator
    settled: bool | None


class Review(Labels):
    def sessions(self) -> list[Session]:
        with self._current():
            return sessions(self._answers.standing.values())

    def labels_of(self, document: str, index: int) -> dict[str, bool]:
        """One sentence's labels by annotator, the settled one among them."""
        with self._current() as corpus:
            votes = self._answers.votes.get(corpus.row(document, index), {})
            return {name: bool(vote.answer) for name, vote in votes.items() if vote.answer >= 0}

    def doubts(self, count: int = 20) -> list[Doubt]:
        """The labels that the model most doubts, other than the settled ones."""
        with self._current() as corpus:
            version, summarizer, answers = self.state()
            settled = self._answers.own(SETTLED) >= 0
        rows, chances = review.doubts(summarizer, answers, version.settings.description)
        kept = zip(rows[~settled[rows]][:count], chances[~settled[rows]], strict=False)
        return [Doubt(corpus.sentence(r), bool(answers[r]), float(chance)) for r, chance in kept]

    def contradictions(self) -> list[tuple[Sentence, Sentence]]:
        """Near-identical sentences, of which the first is in and the second out."""
        _, summarizer, answers = self.state()
        sentence = summarizer.corpus.sentence
        return [(sentence(a), sentence(b)) for a, b in review.contradictions(summarizer, answers)]

    def agreement(self) -> Agreement:
        with self._current() as corpus:
            ballots = self._ballots()
        return agreement(corpus, ballots)

    def disagreements(self) -> list[Disagreement]:
        with self._current() as corpus:
            settled = self._answers.own(SETTLED)
            return [
                Disagreement(
                    corpus.sentence(r), labels, bool(settled[r]) if settled[r] >= 0 else None
                )
                for r, labels in sorted(self._ballots().items())
                if len(set(labels.values())) > 1
            ]

    def settle(self, document: str, index: int, value: bool | None) -> None:
        """Decide the label that trains, or with None leave it to the majority. Answers are kept."""
        with self._current(write=True) as corpus:
            self._append([entry(corpus, document, index, answer_of(value))], SETTLED, None)

    def _ballots(self) -> Ballots:
        return {
            row: {
                name: bool(v.answer)
                for name, v in votes.items()
                if is_person(name) and v.answer >= 0
            }
            for row, votes in self._answers.votes.items()
        }
