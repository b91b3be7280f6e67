"""One task's learners, blended and calibrated."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from classifier.examples import TooFewExamples
from classifier.folds import assign_folds
from classifier.learners import MeaningLearner, NgramLearner
from classifier.passages import Passages
from classifier.tasks import UNKNOWN

FOLDS = 5
FEWEST = 3  # of each class
LEARNERS: dict[str, Callable] = {
    "wording": partial(NgramLearner.fit, cost=1, prior=2),
    "concepts": partial(NgramLearner.fit, cost=0.2, prior=10),
    "meaning": MeaningLearner.fit,
}
STAGES = {
    "fast": {"wording": 0.6, "concepts": 0.4},
    "deep": {"wording": 0.3, "concepts": 0.2, "meaning": 0.5},
}

Learners = dict[str, NgramLearner | MeaningLearner]
Margins = dict[str, np.ndarray]


def fit_learners(passages: Passages, rows: np.ndarray, truth: np.ndarray, weights: np.ndarray) -> Learners:
    return {name: LEARNERS[name](view[rows], truth, weights) for name, view in passages.views.items()}


def margins_of(learners: Learners, passages: Passages) -> Margins:
    return {name: learners[name].margins(view) for name, view in passages.views.items()}


def stages_of(margins: Margins) -> list[str]:
    return [stage for stage, shares in STAGES.items() if shares.keys() <= margins.keys()]


def blend(margins: Margins, stage: str) -> np.ndarray:
    return np.sum([share * margins[name] for name, share in STAGES[stage].items()], axis=0)


def _summary(margins: np.ndarray, passages: Passages) -> np.ndarray:
    return ((margins[passages.wholes] + np.maximum.reduceat(margins, passages.wholes)) / 2)[:, None]


@dataclass(frozen=True)
class Ensemble:
    learners: Learners
    calibrations: dict[str, np.ndarray]

    @classmethod
    def fit(
        cls, passages: Passages, truth: np.ndarray, groups: np.ndarray, weights: np.ndarray
    ) -> tuple[Self, dict[str, np.ndarray]]:
        """The ensemble, and each stage's out-of-fold probabilities."""
        known = truth != UNKNOWN
        if min(len(set(groups[truth == label])) for label in (0, 1)) < FEWEST:
            raise TooFewExamples(f"Training needs at least {FEWEST} different posts of each class.")
        folds = assign_folds(truth, groups, FOLDS)
        held_out = {name: np.zeros(len(passages.spans)) for name in passages.views}
        for fold in np.unique(folds):
            train, test = known & (folds != fold), folds == fold
            learners = fit_learners(passages, passages.wholes[train], truth[train], weights[train])
            for name, margins in margins_of(learners, passages.take(np.flatnonzero(test))).items():
                held_out[name][test[passages.posts]] = margins
        calibrations = {}
        for stage in stages_of(held_out):
            summary = _summary(blend(held_out, stage), passages)
            model = LogisticRegression(C=10).fit(summary[known], truth[known], weights[known])
            calibrations[stage] = np.append(model.coef_[0], model.intercept_)
        ensemble = cls(
            fit_learners(passages, passages.wholes[known], truth[known], weights[known]), calibrations
        )
        return ensemble, {
            stage: ensemble.calibrate(blend(held_out, stage), passages, stage) for stage in calibrations
        }

    def calibrate(self, margins: np.ndarray, passages: Passages, stage: str) -> np.ndarray:
        return expit(
            _summary(margins, passages) @ self.calibrations[stage][:-1] + self.calibrations[stage][-1]
        )

    def predict_proba(self, passages: Passages) -> np.ndarray:
        margins = margins_of(self.learners, passages)
        stage = stages_of(margins)[-1]
        return self.calibrate(blend(margins, stage), passages, stage)
