"""For each whole percentage of recall, the threshold that reaches it on out-of-fold predictions."""

import numpy as np

from classifier.metrics import threshold_for_recall

RECALLS = np.linspace(0, 1, 101)
_CONFIRMED = 0.995


def recall_thresholds(truth: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    counted = (truth == 1) & (weights > 0)
    truth, scores, weights = truth[counted], scores[counted], weights[counted]
    return np.array([threshold_for_recall(truth, scores, recall, weights) for recall in RECALLS])


def early_thresholds(fast: np.ndarray, deep: np.ndarray, deep_thresholds: np.ndarray) -> np.ndarray:
    """For each deep threshold, the fast score from which the deep stage nearly always flags as well."""
    order = np.argsort(-fast)
    confirmed = (deep[order] >= deep_thresholds[:, None]).cumsum(axis=1) / np.arange(1, len(fast) + 1)
    return np.where(confirmed >= _CONFIRMED, fast[order], 1).min(axis=1)
