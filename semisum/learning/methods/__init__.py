"""The methods, by the names that users choose them by. docs/methods.md describes them."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from semisum.core.errors import SemisumError
from semisum.learning.methods import untrained
from semisum.learning.methods.fit import Learner
from semisum.learning.methods.papers import PaperMethod
from semisum.learning.methods.two_view import TwoViewCEM

Labels = Literal["none", "sentences", "whole documents"]


class Method(NamedTuple):
    title: str
    learns_from: Labels
    prepare: Callable[..., Learner]  # from the features, and what the user says they are after
    options: tuple[str, ...] = ()
    uses_meaning: bool = False  # then `prepare` takes that too
    has_cem: bool = False  # so that it learns from unlabeled text

    @property
    def needs_audio(self) -> bool:
        """Whether it has the second paper's features, which are the only ones that need audio."""
        return "features" in self.options


def _untrained(title: str, score: untrained.Scorer, *options: str) -> Method:
    return Method(title, "none", partial(untrained.Untrained, score), options)


def _supervised(title: str, classifier: str, features: str, labels: Labels = "sentences") -> Method:
    options: tuple[str, ...] = ("labels", "share")
    if features == "complex":
        options += ("features",)
    return Method(title, labels, partial(PaperMethod, classifier, features=features), options)


def _cem(title: str, labels: Labels, prepare: Callable[..., Learner], *options: str) -> Method:
    return Method(title, labels, prepare, options, has_cem=True)


DEFAULT_METHOD = "two-view-cem"
METHODS = {
    DEFAULT_METHOD: _cem("Two-view CEM", "sentences", TwoViewCEM)._replace(uses_meaning=True),
    "logistic-cem": _cem(
        "Logistic CEM", "sentences", partial(PaperMethod, "logistic_cem"), "quota"
    ),
    "generative-cem": _cem(
        "Generative CEM", "sentences", partial(PaperMethod, "generative_cem"), "covariance"
    ),
    "logistic": _supervised("Logistic", "logistic", "five"),
    "naive-bayes": _supervised("Naive Bayes", "naive_bayes", "discrete"),
    "bayes": _supervised("Bayesian classifier", "bayes", "complex"),
    "svm": _supervised("SVM", "svm", "complex"),
    "crf": _supervised("CRF", "crf", "complex", "whole documents"),
    "unsupervised-cem": _cem(
        "Unsupervised CEM",
        "none",
        partial(PaperMethod, "unsupervised_cem", labels="similarity"),
        "share",
    ),
    "similarity": _untrained("Similarity", untrained.similarity, "measure", "thesaurus", "rounds"),
    "vsm": _untrained("VSM", untrained.vsm),
    "lsa": _untrained("LSA", untrained.lsa),
    "mmr": _untrained("MMR", untrained.mmr),
    "significance": _untrained("Significance", untrained.significance),
    "lm": _untrained("Language model", untrained.lm),
    "tmm": _untrained("Topical mixture", untrained.tmm),
    "lexrank": _untrained("LexRank", untrained.lexrank),
    "textrank": _untrained("TextRank", untrained.textrank),
    "lead": _untrained("Lead", untrained.lead),
    "random": _untrained("Random", untrained.random),
}

_SHARES = [n / 100 for n in range(1, 100)]
_CHOICES: dict[str, list[Any]] = {
    "measure": ["sim2", "sim1"],
    "thesaurus": ["auto", "wordnet", "corpus", "none"],
    "rounds": list(range(10)),
    "covariance": ["full", "diagonal"],
    "quota": _SHARES,
    "features": ["complex", "basic"],
    "labels": ["lm", "tmm", "random"],
    "share": _SHARES,
}


def find(name: str) -> Method:
    """A method by its name, with any options after colons: `svm:features=basic:labels=tmm`."""
    base, *given = str(name).split(":")
    if base not in METHODS:
        raise SemisumError(f"There is no method {base!r}. Use {', '.join(METHODS)}.")
    method = METHODS[base]
    options = dict(_option(base, text) for text in given)
    return method._replace(
        title=f"{method.title} ({', '.join(given)})" if given else method.title,
        learns_from="none" if "labels" in options else method.learns_from,
        prepare=partial(method.prepare, **options),
    )


def _option(method: str, text: str) -> tuple[str, Any]:
    option, _, value = text.partition("=")
    if option not in METHODS[method].options:
        known = ", ".join(METHODS[method].options) or "none"
        raise SemisumError(f"{method} has no option {option!r}. It has {known}.")
    choices = {str(choice): choice for choice in _CHOICES[option]}
    if value not in choices:
        listed = "0.01 to 0.99, as in 0.2" if _CHOICES[option] is _SHARES else ", ".join(choices)
        raise SemisumError(f"{option} cannot be {value!r}. Use {listed}.")
    return option, choices[value]
