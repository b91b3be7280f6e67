"""A thesis model that gives probabilities."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

from classifier.calibration import platt
from classifier.thesis.features.corpus import Corpus
from classifier.thesis.model import Model
from classifier.thesis.space import Choice
from classifier.thesis.training import Task


@dataclass(frozen=True)
class Calibrated:
    model: Model
    slope: float
    intercept: float

    @classmethod
    def fit(
        cls,
        task: Task,
        rows: np.ndarray,
        choice: Choice,
        truth: np.ndarray,
        weights: np.ndarray | None = None,
    ) -> tuple[Self, np.ndarray]:
        """Also gives the rows' out-of-fold probabilities, which are true of `truth` mixed by `weights`."""
        margins = _tamed(task.out_of_fold(rows, choice))
        slope, intercept = platt(margins, truth, weights)
        return cls(task.fit(rows, choice), slope, intercept), expit(slope * margins + intercept)

    def margins(self, corpus: Corpus, rows: np.ndarray | None = None) -> np.ndarray:
        return _tamed(self.model.margins(corpus, rows))

    def predict_proba(self, corpus: Corpus, rows: np.ndarray | None = None) -> np.ndarray:
        return expit(self.slope * self.margins(corpus, rows) + self.intercept)


def _tamed(margins: np.ndarray) -> np.ndarray:
    """A polynomial kernel gives a long post a margin of thousands, which would decide the calibration."""
    return np.arcsinh(margins)
