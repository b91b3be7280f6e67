"""Figures on scored posts. A post is flagged when its score is at or over the threshold.

Weights are the inverse of a post's chance of being drawn. Only NumPy is imported: web pages call this.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_DRAWS = 1000
_F1_NOISE = 0.005
_CURVE_POINTS = 60
_CALIBRATION_EDGES = (0.01, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9)


def threshold_for_recall(
    truth: ArrayLike, scores: ArrayLike, recall: float, weights: ArrayLike | None = None
) -> float:
    """The highest threshold that finds at least this share of the positives."""
    thresholds, _, recalls = _curve(*_arrays(truth, scores, weights))
    if not len(thresholds):
        raise ValueError("A threshold needs at least one positive post.")
    return float(thresholds[np.argmax(recalls >= min(recall, 1) - 1e-9)])


def threshold_for_f1(truth: ArrayLike, scores: ArrayLike) -> float:
    return threshold_for_f_beta(truth, scores, 1)


def threshold_for_f_beta(truth: ArrayLike, scores: ArrayLike, beta: float) -> float:
    """The middle of the thresholds with about the best F-score; the very best one is mostly luck."""
    positive, score, _ = _arrays(truth, scores, None)
    candidates = np.linspace(score.min(), score.max(), 200)
    flagged = score >= candidates[:, None]
    f = np.array([f_beta(positive, row, beta) for row in flagged])
    return float(np.average(candidates, weights=np.exp((f - f.max()) / _F1_NOISE)))


def figures(
    truth: ArrayLike,
    scores: ArrayLike,
    threshold: float,
    weights: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> dict[str, Any]:
    """Precision, recall, F1, F2 and average precision, with 95% intervals.

    The intervals come from a Bayesian bootstrap over groups. Half an imagined post in each cell of the
    confusion table (Jeffreys' prior) keeps them open when a small sample happens to hold no error.
    """
    positive, score, weight = _arrays(truth, scores, weights)
    tally = _Tally(positive, score, threshold)
    values = tally.measures(weight, np.zeros(3))
    result: dict[str, Any] = {"posts": len(positive), "positives": int(positive.sum())}
    if not len(positive):
        return result | {name: dict.fromkeys(("value", "low", "high")) for name in values}

    names, group = np.unique(np.arange(len(positive)) if groups is None else groups, return_inverse=True)
    notable = positive | (score >= threshold)
    typical = weight[notable].mean() if notable.any() else weight.mean()
    random = np.random.default_rng(0)
    draws = [
        tally.measures(
            weight * random.exponential(size=len(names))[group], typical * random.gamma(0.5, size=3)
        )
        for _ in range(_DRAWS)
    ]
    for name, value in values.items():
        low, high = np.quantile([draw[name] for draw in draws], [0.025, 0.975])
        interval = {"value": value, "low": min(low, value), "high": max(high, value)}
        result[name] = {key: None if np.isnan(value) else float(x) for key, x in interval.items()}
    return result


def decision_figures(
    truth: ArrayLike, scores: ArrayLike, predicted: ArrayLike, groups: ArrayLike | None = None
) -> dict[str, Any]:
    """`figures` for predictions that no single threshold made; the scores give the average precision."""
    ranked = figures(truth, scores, np.inf, groups=groups)
    return figures(truth, predicted, 0.5, groups=groups) | {"average_precision": ranked["average_precision"]}


def f_beta(truth: np.ndarray, predicted: np.ndarray, beta: float) -> float:
    found = np.count_nonzero(predicted & (truth == 1))
    return float((1 + beta**2) * found / ((beta**2 * np.sum(truth == 1) + predicted.sum()) or 1))


def average_precision(truth: ArrayLike, scores: ArrayLike) -> float:
    _, precisions, recalls = _curve(*_arrays(truth, scores, None))
    return float(np.diff(recalls, prepend=0) @ precisions)


def precision_recall_curve(
    truth: ArrayLike, scores: ArrayLike, weights: ArrayLike | None = None
) -> list[dict[str, float]]:
    """Points at even steps of recall, the highest threshold first."""
    thresholds, precisions, recalls = _curve(*_arrays(truth, scores, weights))
    if not len(thresholds):
        return []
    kept = np.unique(np.searchsorted(recalls, np.linspace(0, recalls[-1], _CURVE_POINTS)))
    return [
        {"threshold": float(thresholds[i]), "precision": float(precisions[i]), "recall": float(recalls[i])}
        for i in kept
    ]


def calibration_curve(
    truth: ArrayLike, scores: ArrayLike, weights: ArrayLike | None = None
) -> list[dict[str, float]]:
    """The mean probability and the share of positives, for each band of scores that holds posts."""
    positive, score, weight = _arrays(truth, scores, weights)
    bands = np.digitize(score, _CALIBRATION_EDGES)
    return [
        {
            "predicted": float(np.average(score[inside], weights=weight[inside])),
            "observed": float(np.average(positive[inside], weights=weight[inside])),
            "posts": int(inside.sum()),
        }
        for inside in (bands == band for band in np.unique(bands))
    ]


class _Tally:
    """Sorts posts once into steps, one for each positive's score, so that each new weighting is cheap."""

    def __init__(self, positive: np.ndarray, score: np.ndarray, threshold: float) -> None:
        self.thresholds = np.unique(score[positive])[::-1]
        self._steps = 2 * np.searchsorted(-self.thresholds, -score) + positive
        self._cells = 2 * (score >= threshold) + positive

    def steps(self, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weight of the negatives and of the positives that each lower threshold adds."""
        size = 2 * len(self.thresholds)
        added = np.bincount(self._steps, weight, minlength=size)[:size]
        return added[::2], added[1::2]

    def measures(self, weight: np.ndarray, imagined: np.ndarray) -> dict[str, float]:
        missed, false, found = np.bincount(self._cells, weight, minlength=4)[1:] + imagined
        negatives, positives = self.steps(weight)
        # The imagined miss ranks last, and the imagined false alarm halfway through the positives.
        hits = positives.cumsum()
        alarms = negatives.cumsum() + imagined[1] * (hits > positives.sum() / 2)
        with np.errstate(invalid="ignore"):
            return {
                "precision": found / (found + false),
                "recall": found / (found + missed),
                "f1": 2 * found / (2 * found + missed + false),
                "f2": 5 * found / (5 * found + 4 * missed + false),
                "average_precision": min(
                    np.sum(positives * hits / (hits + alarms)) / (positives.sum() + imagined[0]), 1.0
                ),
            }


def _arrays(
    truth: ArrayLike, scores: ArrayLike, weights: ArrayLike | None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    score = np.asarray(scores, dtype=float)
    return (
        np.asarray(truth) == 1,
        score,
        np.ones(len(score)) if weights is None else np.asarray(weights, float),
    )


def _curve(
    positive: np.ndarray, score: np.ndarray, weight: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Thresholds from high to low, one at each positive's score, with their precision and recall."""
    tally = _Tally(positive, score, np.inf)
    alarms, hits = (added.cumsum() for added in tally.steps(weight))
    return tally.thresholds, hits / (hits + alarms), hits / hits[-1:]
