"""Two-view CEM's weights, in words."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semisum.arrays import Array
from semisum.documents import Reason
from semisum.methods.taste import Posterior

# Features that a person would call one thing share a name.
_MEANINGS = {
    "Place in the document": ("position", "log position", "lead", "tail", "first"),
    "Shares words with its document": ("centrality", "forward", "mass", "distinctive", "stray"),
    "Shares words with the opening": ("opening",),
    "Shares words with its neighbours": ("previous", "next"),
    "Shares words with the title": ("title",),
    "Brings up a main topic": ("introduces",),
    "Length": ("length", "substance", "short", "letters"),
    "Its speaker has the floor": ("floor", "turn end"),
    "Duration and the pause after it": ("duration", "pause"),
    "Length of its neighbours": ("previous length", "next length"),
    "Length of the document": ("document length",),
    "Early in its paragraph": ("paragraph start",),
    "Has a cue phrase": ("cue",),
    "Has a number": ("digit",),
    "Has a quotation": ("quotation",),
    "Asks a question": ("question",),
    "Has an acronym": ("acronym",),
    "Subject matter": ("topic",),
    "Matches your description": ("description",),
}
_NAMES = {feature: name for name, features in _MEANINGS.items() for feature in features}
PHRASES = 200  # kept of the many thousands that have a weight
SAMPLE = 5000  # sentences over which a feature's typical effect is measured


@dataclass(frozen=True, eq=False)
class TwoViewExplanation:
    posterior: Posterior
    word_weights: Array  # the M-step's
    neighbours: Callable[[int], float]  # what a row's score borrows from theirs

    def why(self, row: int) -> list[Reason]:
        """The effects add up to the score, less a constant that all sentences share."""
        phrases = self.posterior.taste.features.phrases[[row]]
        return [
            *(Reason(name, float(effect[0])) for name, effect in self._effects([row]).items()),
            Reason("Scores of its neighbours", self.neighbours(row)),
            *self._phrases(phrases.indices, phrases.data),
        ]

    def learned(self) -> list[Reason]:
        """Each effect is how far a feature or a phrase moves a score, typically."""
        features = self.posterior.taste.features
        total = features.bounds.total
        rows = list(range(0, total, total // SAMPLE + 1))
        size = np.sqrt(np.maximum(0, features.spread) / total)
        influence = np.abs(self._phrase_weights) * size
        strongest = np.argsort(-influence)[:PHRASES]
        return [
            *(Reason(name, float(effect.std())) for name, effect in self._effects(rows).items()),
            *self._phrases(strongest, size[strongest]),
        ]

    def _effects(self, rows: list[int]) -> dict[str, Array]:
        taste, weights = self.posterior.taste, self.posterior.weights
        terms = taste.rows(np.array(rows))[0][:, : len(weights)] * weights
        effects: dict[str, Array] = defaultdict(lambda: np.zeros(len(rows)))
        for name, term in zip(
            ["description", *taste.features.wide.names], terms.T[2:], strict=False
        ):
            if name != "echo":  # its weight is handed on to its phrases
                effects[_NAMES[name]] += term
        # The prior score is a sum of features itself, so its weight is handed on to them.
        for name, term in taste.features.prior_terms.items():
            effects[_NAMES[name]] += weights[1] * term[rows]
        return effects

    def _phrases(self, columns: Array, amounts: Array) -> list[Reason]:
        names = self.posterior.taste.features.phrase_names(columns)
        weights, by_labels = self._phrase_weights[columns], self.posterior.phrase_weights
        backed = np.zeros_like(columns) if by_labels is None else by_labels[columns] * weights > 0
        return [
            Reason(name, float(effect), "labels" if labels else "unlabeled text")
            for name, effect, labels in zip(names, weights * amounts, backed, strict=True)
        ]

    @cached_property
    def _phrase_weights(self) -> Array:
        """From the M-step, from the labels, and through the echoes."""
        posterior = self.posterior
        if posterior.phrase_weights is None:
            return self.word_weights
        wide, weights = posterior.taste.features.wide, posterior.weights
        echoes = weights[-len(wide.names) :][np.array(wide.blocks) == "echo"]
        return np.asarray(self.word_weights + posterior.phrase_weights + wide.echo_weights @ echoes)
