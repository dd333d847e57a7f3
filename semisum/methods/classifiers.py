"""The papers' classifiers, trained on a table of features. Slow to import."""

import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pycrfsuite
from scipy.special import logit, softmax
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.svm import SVC

from semisum.arrays import IN, OUT, Array, Bounds
from semisum.methods.cem import ClassificationEM
from semisum.methods.fit import Iteration

LogOdds = Callable[[Array, Bounds], Array]

RIDGE = 0.01
SVM_SENTENCES = 5000  # its training is quadratic, so more are sampled down to this
PLATT_FOLDS = 3


class Model(NamedTuple):
    log_odds: LogOdds
    supervised: LogOdds | None = None  # before any C- and M-steps
    history: tuple[Iteration, ...] = ()


class Logistic(LogisticRegression):  # type: ignore[misc]
    """The C-step makes classes separable, and then only a ridge keeps the weights finite."""

    def fit(self, x: Array, y: Array) -> Self:
        # Through the weights, because scikit-learn's versions have different names for the ridge.
        super().fit(x, y, sample_weight=np.full(len(y), 1 / RIDGE))
        self.penalty_ = RIDGE * float(np.sum(self.coef_**2)) / 2
        return self


class Gaussians(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """One Gaussian for each class.

    A class of a few sentences has a singular covariance. Adding the identity to its scatter
    avoids that, and exactly maximizes the criterion less half the trace of each precision.
    """

    def __init__(self, covariance: str = "full") -> None:
        self.covariance = covariance

    def fit(self, x: Array, y: Array) -> Self:
        self.classes_, self.parts_, identity = np.unique(y), [], np.eye(x.shape[1])
        for members in (x[y == label] for label in self.classes_):
            mean = members.mean(axis=0)
            scatter = (members - mean).T @ (members - mean) + identity
            if self.covariance == "diagonal":
                scatter *= identity
            self.parts_.append((len(members) / len(x), mean, np.linalg.inv(scatter / len(members))))
        self.penalty_ = sum(np.trace(precision) for *_, precision in self.parts_) / 2
        return self

    def predict_joint_log_proba(self, x: Array) -> Array:
        columns = []
        for share, mean, precision in self.parts_:
            distance = np.einsum("ij,ij->i", (x - mean) @ precision, x - mean)
            scale = np.linalg.slogdet(precision / (2 * np.pi))[1]
            columns.append(np.log(share) + (scale - distance) / 2)
        return np.column_stack(columns)

    def predict_proba(self, x: Array) -> Array:
        return np.asarray(softmax(self.predict_joint_log_proba(x), axis=1))


class Machine(SVC):  # type: ignore[misc]
    def decision_function(self, x: Array) -> Array:
        """As matrix products, which are several times as fast as LIBSVM's loops."""
        pieces = np.array_split(x, len(x) // 500 + 1)
        kernels = (rbf_kernel(piece, self.support_vectors_, self.gamma) for piece in pieces)
        return np.asarray(
            np.concatenate([k @ self.dual_coef_[0] for k in kernels]) + self.intercept_
        )


def logistic(x: Array, answers: Array, bounds: Bounds) -> Model:
    return _supervised(_logistic(), x, answers)


def naive_bayes(x: Array, answers: Array, bounds: Bounds) -> Model:
    return _supervised(CategoricalNB(alpha=1, min_categories=[2, 2, 2, 2, 3]), x, answers)


def bayes(x: Array, answers: Array, bounds: Bounds) -> Model:
    """The paper names no density. A Gaussian for each feature, with a floor on its variance."""
    model = GaussianNB(priors=[0.5, 0.5], var_smoothing=0).fit(*_labeled(x, answers))
    model.var_ += 0.01
    return Model(_log_odds(model))


def svm(x: Array, answers: Array, bounds: Bounds) -> Model:
    x, classes = _labeled(x, answers)
    shuffled = np.random.default_rng(0).permutation(len(x))
    share = min(1, SVM_SENTENCES / len(x))
    members = [shuffled[classes[shuffled] == label] for label in (OUT, IN)]
    members = [rows[: max(1, round(share * len(rows)))] for rows in members]
    rows = np.concatenate(members)
    # With a few labels, folds give noise, and a sigmoid fitted to noise can point backwards.
    everything = np.arange(len(rows))
    folds = PLATT_FOLDS if min(map(len, members)) >= 30 else [(everything, everything)]
    machine = Machine(gamma=1 / max(1, x.var(axis=0).sum()), class_weight="balanced")
    platt = CalibratedClassifierCV(machine, method="sigmoid", cv=folds, ensemble=False)
    return Model(_log_odds(platt.fit(x[rows], classes[rows])))


def crf(x: Array, answers: Array, bounds: Bounds) -> Model:
    """A linear chain over each wholly labeled document. It ranks by marginals."""

    def chain(rows: Array) -> list[dict[str, float]]:
        names = [*map(str, range(rows.shape[1])), "bias"]
        return [dict(zip(names, [*row, 1.0], strict=True)) for row in rows.tolist()]

    # CRFsuite would drop each feature whose values add up to less than `minfreq`.
    trainer = pycrfsuite.Trainer(params={"feature.minfreq": -1e30, "c2": 1}, verbose=False)
    whole = np.flatnonzero(bounds.sum(answers >= 0) == bounds.sizes)
    for rows in map(bounds.rows, whole.tolist()):
        trainer.append(chain(x[rows]), answers[rows].astype(str).tolist())
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(Path(folder, "model")))
        weights = Path(folder, "model").read_bytes()

    def log_odds(x: Array, bounds: Bounds) -> Array:
        tagger, marginals = pycrfsuite.Tagger(), []
        tagger.open_inmemory(weights)
        for rows in map(bounds.rows, range(len(bounds))):
            tagger.set(chain(x[rows]))
            marginals += [tagger.marginal(str(IN), i) for i in range(rows.stop - rows.start)]
        return _logit(np.array(marginals))

    return Model(log_odds)


def logistic_cem(x: Array, answers: Array, bounds: Bounds, quota: float | None = None) -> Model:
    return _cem(ClassificationEM(_logistic(), quota), x, answers, groups=bounds.document)


def generative_cem(x: Array, answers: Array, bounds: Bounds, covariance: str = "full") -> Model:
    return _cem(ClassificationEM(Gaussians(covariance)), x, answers)


def unsupervised_cem(x: Array, answers: Array, bounds: Bounds) -> Model:
    """The answers are another method's, and only a start."""
    return _cem(ClassificationEM(_logistic()), x, answers, guessed=np.ones(len(x)))


def _logistic() -> Logistic:
    # Starting from the last weights means that an M-step can only raise the criterion.
    return Logistic(warm_start=True, max_iter=1000)


def _cem(cem: ClassificationEM, x: Array, answers: Array, **options: Array) -> Model:
    # On five features, checking the input again in each M-step takes as long as the step.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        cem.fit(x, np.maximum(answers, -1), **options)
    start = cache(lambda: _supervised(cem.estimator, x, answers).log_odds)  # seldom asked for
    return Model(_log_odds(cem.estimator_), lambda *rows: start()(*rows), tuple(cem.history_))


def _supervised(classifier: Any, x: Array, answers: Array) -> Model:
    return Model(_log_odds(classifier.fit(*_labeled(x, answers))))


def _labeled(x: Array, answers: Array) -> tuple[Array, Array]:
    return x[answers >= 0], answers[answers >= 0]


def _log_odds(classifier: Any) -> LogOdds:
    """Not from probabilities where there is a choice: near 0 and 1 they round into ties."""
    if hasattr(classifier, "decision_function"):
        return lambda x, _: classifier.decision_function(x)
    if hasattr(classifier, "predict_joint_log_proba"):
        return lambda x, _: classifier.predict_joint_log_proba(x) @ [-1, 1]
    return lambda x, _: _logit(classifier.predict_proba(x)[:, IN])


def _logit(probabilities: Array) -> Array:
    return np.asarray(logit(np.clip(probabilities, 1e-15, 1 - 1e-15)))
