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

from semisum.core.arrays import Array, Bounds
from semisum.core.labels import IN, OUT, UNLABELED, is_label
from semisum.learning.methods.cem import ClassificationEM
from semisum.learning.methods.fit import Iteration

LogOdds = Callable[[Array, Bounds], Array]

RIDGE = 0.01
SVM_SENTENCES = 5000  # its training is quadratic, so more are sampled down to this
PLATT_FOLDS = 3
PLATT_LABELS = 30  # of each class, for folds to be used
KERNEL_PIECE = 500  # sentences at a time, to bound the memory
CATEGORIES = [2, 2, 2, 2, 3]  # of the five discrete features
VARIANCE_FLOOR = 0.01
MAX_ITERATIONS = 1000
KEEP_ALL = -1e30  # as CRFsuite's lowest frequency of a feature
CERTAINTY = 1e-15  # no probability is nearer than this to 0 or 1


class Trained(NamedTuple):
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
        self.classes_ = np.unique(y)
        self.parts_ = []
        identity = np.eye(x.shape[1])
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
            scale = np.linalg.slogdet(precision / (2 * np.pi)).logabsdet
            columns.append(np.log(share) + (scale - distance) / 2)
        return np.column_stack(columns)

    def predict_proba(self, x: Array) -> Array:
        return np.asarray(softmax(self.predict_joint_log_proba(x), axis=1))


class MatrixSVC(SVC):  # type: ignore[misc]
    def decision_function(self, x: Array) -> Array:
        """As matrix products, which are several times as fast as LIBSVM's loops."""
        pieces = np.array_split(x, len(x) // KERNEL_PIECE + 1)
        kernels = (rbf_kernel(piece, self.support_vectors_, self.gamma) for piece in pieces)
        margins = np.concatenate([kernel @ self.dual_coef_[0] for kernel in kernels])
        return np.asarray(margins + self.intercept_)


def logistic(x: Array, answers: Array, bounds: Bounds) -> Trained:
    return _supervised(_logistic(), x, answers)


def naive_bayes(x: Array, answers: Array, bounds: Bounds) -> Trained:
    return _supervised(CategoricalNB(alpha=1, min_categories=CATEGORIES), x, answers)


def bayes(x: Array, answers: Array, bounds: Bounds) -> Trained:
    """The paper names no density. A Gaussian for each feature, with a floor on its variance."""
    model = GaussianNB(priors=[0.5, 0.5], var_smoothing=0).fit(*_labeled(x, answers))
    model.var_ += VARIANCE_FLOOR
    return Trained(_log_odds(model))


def svm(x: Array, answers: Array, bounds: Bounds) -> Trained:
    x, classes = _labeled(x, answers)
    shuffled = np.random.default_rng(0).permutation(len(x))
    share = min(1, SVM_SENTENCES / len(x))
    members = [shuffled[classes[shuffled] == label] for label in (OUT, IN)]
    members = [rows[: max(1, round(share * len(rows)))] for rows in members]
    rows = np.concatenate(members)
    # With a few labels, folds give noise, and a sigmoid fitted to noise can point backwards.
    everything = np.arange(len(rows))
    folds = PLATT_FOLDS if min(map(len, members)) >= PLATT_LABELS else [(everything, everything)]
    classifier = MatrixSVC(gamma=1 / max(1, x.var(axis=0).sum()), class_weight="balanced")
    platt = CalibratedClassifierCV(classifier, method="sigmoid", cv=folds, ensemble=False)
    return Trained(_log_odds(platt.fit(x[rows], classes[rows])))


def crf(x: Array, answers: Array, bounds: Bounds) -> Trained:
    """A linear chain over each wholly labeled document. It ranks by marginals."""

    def chain(rows: Array) -> list[dict[str, float]]:
        names = [*map(str, range(rows.shape[1])), "bias"]
        return [dict(zip(names, [*row, 1.0], strict=True)) for row in rows.tolist()]

    # CRFsuite would drop each feature whose values add up to less than `minfreq`.
    trainer = pycrfsuite.Trainer(params={"feature.minfreq": KEEP_ALL, "c2": 1}, verbose=False)
    whole = np.flatnonzero(bounds.sum(is_label(answers)) == bounds.sizes)
    for rows in map(bounds.rows, whole.tolist()):
        trainer.append(chain(x[rows]), answers[rows].astype(str).tolist())
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(Path(folder, "model")))
        weights = Path(folder, "model").read_bytes()

    def log_odds(x: Array, bounds: Bounds) -> Array:
        tagger = pycrfsuite.Tagger()
        marginals = []
        tagger.open_inmemory(weights)
        for rows in map(bounds.rows, range(len(bounds))):
            tagger.set(chain(x[rows]))
            marginals += [tagger.marginal(str(IN), i) for i in range(rows.stop - rows.start)]
        return _logit(np.array(marginals))

    return Trained(log_odds)


def logistic_cem(x: Array, answers: Array, bounds: Bounds, quota: float | None = None) -> Trained:
    return _cem(ClassificationEM(_logistic(), quota), x, answers, groups=bounds.document)


def generative_cem(x: Array, answers: Array, bounds: Bounds, covariance: str = "full") -> Trained:
    return _cem(ClassificationEM(Gaussians(covariance)), x, answers)


def unsupervised_cem(x: Array, answers: Array, bounds: Bounds) -> Trained:
    """The answers are another method's, and only a start."""
    return _cem(ClassificationEM(_logistic()), x, answers, guessed=np.ones(len(x)))


CLASSIFIERS: dict[str, Callable[..., Trained]] = {
    "logistic": logistic,
    "naive_bayes": naive_bayes,
    "bayes": bayes,
    "svm": svm,
    "crf": crf,
    "logistic_cem": logistic_cem,
    "generative_cem": generative_cem,
    "unsupervised_cem": unsupervised_cem,
}


def _logistic() -> Logistic:
    # Starting from the last weights means that an M-step can only raise the criterion.
    return Logistic(warm_start=True, max_iter=MAX_ITERATIONS)


def _cem(cem: ClassificationEM, x: Array, answers: Array, **options: Array) -> Trained:
    # On five features, checking the input again in each M-step takes as long as the step.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        cem.fit(x, np.where(is_label(answers), answers, UNLABELED), **options)
    start = cache(lambda: _supervised(cem.estimator, x, answers).log_odds)  # seldom asked for
    return Trained(_log_odds(cem.estimator_), lambda *rows: start()(*rows), tuple(cem.history_))


def _supervised(classifier: Any, x: Array, answers: Array) -> Trained:
    return Trained(_log_odds(classifier.fit(*_labeled(x, answers))))


def _labeled(x: Array, answers: Array) -> tuple[Array, Array]:
    is_labeled = is_label(answers)
    return x[is_labeled], answers[is_labeled]


def _log_odds(classifier: Any) -> LogOdds:
    """Not from probabilities where there is a choice: near 0 and 1 they round into ties."""
    if hasattr(classifier, "decision_function"):
        return lambda x, _: classifier.decision_function(x)
    if hasattr(classifier, "predict_joint_log_proba"):
        return lambda x, _: np.diff(classifier.predict_joint_log_proba(x))[:, 0]
    return lambda x, _: _logit(classifier.predict_proba(x)[:, IN])


def _logit(probabilities: Array) -> Array:
    return np.asarray(logit(np.clip(probabilities, CERTAINTY, 1 - CERTAINTY)))
