"""ROUGE-1, -2 and -L in any script. Words are not stemmed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from semisum.text.words import words

# L is the summary-level form, to which the order of the sentences does not matter.
_KINDS = {"rouge1": "rouge1", "rouge2": "rouge2", "rougeL": "rougeLsum"}
MEASURES = [name + ending for name in _KINDS for ending in ("", "_f")]


class Rouge:
    """The scorer keeps only ASCII letters and digits, so it is given a number for each word."""

    def __init__(self) -> None:
        from rouge_score_rs.rouge_scorer import RougeScorer  # few commands need it

        self._numbers: dict[str, str] = defaultdict(map(str, count()).__next__)
        self._encoded: dict[str, str] = {}
        self._scorer = RougeScorer(list(_KINDS.values()))

    def score(
        self, summary: Sequence[str], references: Iterable[Sequence[str]]
    ) -> dict[str, float]:
        """Each text is a list of sentences.

        Recall is pooled over the references, as in equation 9 of Lin and others (2008). F is the
        best reference's, as in Google's rouge-score.
        """
        candidate = self._encode(summary)
        targets = list(map(self._encode, references))
        scores = [self._scorer.score(target, candidate) for target in targets]
        sizes = np.array([len(target.split()) for target in targets])
        result = {}
        for name, kind in _KINDS.items():
            units = np.maximum(0, sizes - 1) if name == "rouge2" else sizes  # pairs, or words
            result[name] = float(units @ [s[kind].recall for s in scores] / max(1, units.sum()))
            result[f"{name}_f"] = max(s[kind].fmeasure for s in scores)
        return result

    def _encode(self, sentences: Sequence[str]) -> str:
        for sentence in sentences:
            if sentence not in self._encoded:
                self._encoded[sentence] = " ".join(map(self._numbers.__getitem__, words(sentence)))
        return "\n".join(map(self._encoded.__getitem__, sentences))
