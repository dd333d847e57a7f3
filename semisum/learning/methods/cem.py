"""Classification EM as a scikit-learn estimator: Amini and Gallinari (2002), sections 4.3, 4.4."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.linear_model import LogisticRegression
from sklearn.utils import Tags, get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from semisum.core.arrays import Array, Bounds
from semisum.core.labels import UNLABELED
from semisum.learning.methods.fit import Iteration

_ANY_INPUT = {"accept_sparse": "csr", "ensure_all_finite": False}  # the classifier checks its own
_LEAST_PROBABILITY = 1e-300  # keeps its logarithm finite


class ClassificationEM(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):  # type: ignore[misc]
    """Trains any classifier that has `predict_proba` on labeled and unlabeled samples.

    Unlike self-training, it revisits every guess in every iteration.

    Parameters
    ----------
    estimator : classifier, by default logistic regression
    quota : float or None
        With None, the C-step gives each unlabeled sample its likeliest class. With a share, for
        two classes, that share of each group goes to the second class, which then cannot vanish.
    max_iter : int
        With 0 it is the supervised model.

    Attributes
    ----------
    estimator_ : the classifier after the last M-step
    transduction_ : each training sample's class
    history_ : an `Iteration` for each M-step. Its criterion is the log-likelihood of the classes,
        joint where the classifier has `predict_joint_log_proba`, less the classifier's `penalty_`.
    n_iter_ : the number of fits, the supervised one included
    """

    def __init__(self, estimator: Any = None, quota: float | None = None, max_iter: int = 100):
        self.estimator = estimator
        self.quota = quota
        self.max_iter = max_iter

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        groups: ArrayLike | None = None,
        guessed: ArrayLike | None = None,
    ) -> Self:
        """-1 in `y` is unlabeled. `guessed` marks the labels that the C-step may change."""
        x, classes = validate_data(self, X, y, **_ANY_INPUT)
        labeled = np.asarray(classes != UNLABELED)
        if set(classes.tolist()) == {-1, 1}:  # nothing could be learned from the one class
            warnings.warn("y holds only -1 and 1, so both are taken as classes.", stacklevel=2)
            labeled[:] = True
        if not labeled.any():
            raise ValueError("Every sample is unlabeled (-1).")
        known = np.array(classes[labeled].tolist())  # names come as objects, beside the -1
        check_classification_targets(known)
        self.estimator_ = clone(self._classifier()).fit(x[labeled], known)
        self.classes_ = self.estimator_.classes_
        if self.quota is not None and not (0 < self.quota < 1 and len(self.classes_) == 2):
            raise ValueError("A quota is between 0 and 1, and needs two classes.")

        free = ~labeled
        if guessed is not None:
            free |= np.asarray(guessed, dtype=bool)
        partition = np.full(len(classes), UNLABELED)
        partition[labeled] = self.classes_.searchsorted(known)
        self.history_: list[Iteration] = []
        likelihoods = self._log_likelihoods(x)
        for _ in range(self.max_iter):
            # C-step. Labels stay fixed. No classifier can be fitted to a class that is gone.
            chosen = np.where(free, self._classify(likelihoods, groups), partition)
            changed = int((chosen != partition).sum())
            if not changed or not np.bincount(chosen, minlength=len(self.classes_)).all():
                break
            # M-step, and the next E-step.
            partition = chosen
            self.estimator_.fit(x, self.classes_[partition])
            likelihoods = self._log_likelihoods(x)
            criterion = likelihoods[np.arange(len(partition)), partition].sum()
            if hasattr(self.estimator_, "penalty_"):
                criterion -= self.estimator_.penalty_
            inside = int((partition[free] > 0).sum())
            self.history_.append(Iteration(float(criterion), changed, inside))
        final = np.where(partition == UNLABELED, likelihoods.argmax(axis=1), partition)
        self.transduction_ = self.classes_[final]
        self.n_iter_ = 1 + len(self.history_)
        return self

    def predict(self, X: ArrayLike) -> Array:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def predict_proba(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        x = validate_data(self, X, reset=False, **_ANY_INPUT)
        return np.asarray(self.estimator_.predict_proba(x))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        inner = get_tags(self._classifier())
        tags.input_tags = inner.input_tags
        return tags

    def _classifier(self) -> Any:
        return LogisticRegression() if self.estimator is None else self.estimator

    def _log_likelihoods(self, x: Array) -> Array:
        if hasattr(self.estimator_, "predict_joint_log_proba"):
            return np.asarray(self.estimator_.predict_joint_log_proba(x))
        return np.asarray(np.log(np.maximum(self.estimator_.predict_proba(x), _LEAST_PROBABILITY)))

    def _classify(self, likelihoods: Array, groups: ArrayLike | None) -> Array:
        if self.quota is None:
            return np.asarray(likelihoods.argmax(axis=1))
        groups = np.zeros(len(likelihoods)) if groups is None else np.asarray(groups)
        order = np.argsort(groups, kind="stable")
        bounds = Bounds(np.unique_counts(groups).counts)
        odds = np.diff(likelihoods[order])[:, 0]
        chosen = np.empty(len(order), dtype=int)
        chosen[order] = bounds.best(odds, bounds.share(self.quota))
        return chosen
