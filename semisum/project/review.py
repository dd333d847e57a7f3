"""Are the labels right, and do the annotators agree?"""

from dataclasses import replace
from typing import NamedTuple

from semisum.actions import SETTLED, Kind, answer_of
from semisum.documents import Sentence
from semisum.evaluation import review
from semisum.evaluation.agreement import Agreement, Ballots, agreement
from semisum.project.base import DEFAULT_ANNOTATOR
from semisum.project.labels import Labels, entry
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
            return sessions(self._log.standing.values())

    def labels_of(self, document: str, index: int) -> dict[str, bool]:
        """One sentence's labels by annotator, the settled one among them."""
        with self._current() as corpus:
            votes = self._answers.votes.get(corpus.row(document, index), {})
            return {
                voice.name: bool(vote.answer)
                for voice, vote in votes.items()
                if voice.kind in (Kind.LABEL, Kind.SETTLEMENT) and vote.answer >= 0
            }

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

    def revealed_by(self, overlap: float) -> dict[str, int]:
        """In how many more documents each annotator would see others' answers, at this overlap."""
        with self._current():
            names = {vote.action.annotator for _, vote in self._answers.labels(Kind.LABEL)}
            desks = {name: self.desk(name) for name in sorted(names)}
        revealed = {
            name: desk.withheld & ~replace(desk, overlap=overlap).withheld
            for name, desk in desks.items()
        }
        return {name: int(mask.sum()) for name, mask in revealed.items() if mask.any()}

    def settle(
        self, document: str, index: int, value: bool | None, annotator: str = DEFAULT_ANNOTATOR
    ) -> None:
        """Decide the label that trains, or with None leave it to the majority. Answers are kept."""
        decided = entry(self.corpus, document, index, answer_of(value))
        self.record([decided], annotator, kind=Kind.SETTLEMENT)

    def _ballots(self) -> Ballots:
        ballots: Ballots = {}
        for row, vote in self._answers.labels(Kind.LABEL):
            ballots.setdefault(row, {})[vote.action.annotator] = bool(vote.answer)
        return ballots
