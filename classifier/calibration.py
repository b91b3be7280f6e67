"""Platt scaling on out-of-fold margins."""

from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from classifier.ensemble import Ensemble, blend, pool, stages_for
from classifier.examples import TooFewExamples
from classifier.folds import assign_folds
from classifier.lessons import Labels
from classifier.passages import Passages
from classifier.tasks import UNKNOWN
from classifier.tuning import UNTUNED, Tuning

FOLDS = 5
_MANY, _FOLDS_OF_MANY = 10_000, 3  # two thirds of so many posts teach nearly what all do
FEWEST = 3  # groups of each class
_LEAST_SLOPE = 0.1  # on a handful of labels, chance could turn the order upside down


def fit_calibrated(
    passages: Passages,
    labels: Labels,
    groups: np.ndarray,
    weights: np.ndarray | None = None,
    tuning: Tuning = UNTUNED,
) -> tuple[Ensemble, dict[str, np.ndarray]]:
    """The ensemble, and by stage each post's probability from an ensemble that never saw its group.

    The probabilities are true of posts mixed by `weights`, which may differ from the weights in training.
    """
    require_both_classes(labels.truth, groups)
    held_out = _out_of_fold(passages, labels, groups, tuning)
    calibrations = {stage: platt(margins, labels.truth, weights) for stage, margins in held_out.items()}
    ensemble = replace(Ensemble.fit(passages, labels, tuning), calibrations=calibrations)
    return ensemble, {stage: ensemble.calibrate(margins, stage) for stage, margins in held_out.items()}


def _out_of_fold(
    passages: Passages, labels: Labels, groups: np.ndarray, tuning: Tuning
) -> dict[str, np.ndarray]:
    folds = assign_folds(labels.truth, groups, FOLDS if len(groups) < _MANY else _FOLDS_OF_MANY)
    held_out = {stage: np.zeros(len(folds)) for stage in stages_for(passages)}
    for fold in np.unique(folds):
        hidden = replace(labels, truth=np.where(folds == fold, UNKNOWN, labels.truth))
        posts = np.flatnonzero(folds == fold)
        # Unnamed, the copy of these posts is not held during any fit.
        for stage, margins in _by_stage(Ensemble.fit(passages, hidden, tuning), passages.take(posts)).items():
            held_out[stage][posts] = margins
    return held_out


def _by_stage(ensemble: Ensemble, passages: Passages) -> dict[str, np.ndarray]:
    margins = ensemble.margins(passages)
    return {stage: pool(blend(margins, stage), passages) for stage in stages_for(passages)}


def require_both_classes(truth: np.ndarray, groups: np.ndarray, fewest: int = FEWEST) -> None:
    if min(len(np.unique(groups[truth == label])) for label in (0, 1)) < fewest:
        raise TooFewExamples(f"Training needs at least {fewest} different posts of each class.")


def platt(margins: np.ndarray, truth: np.ndarray, weights: np.ndarray | None) -> tuple[float, float]:
    known = truth != UNKNOWN
    weights = None if weights is None else weights[known]
    model = LogisticRegression(C=20).fit(margins[known, None], truth[known], weights)
    return max(float(model.coef_[0, 0]), _LEAST_SLOPE), float(model.intercept_[0])
