"""A model's figures, on labels that it did not learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.conf import settings

from classifier import metrics
from classifier.keyword import keyword_scores
from classifier.tasks import TASKS, UNKNOWN
from learning.corpus import LabelledPost
from learning.examples import Labelled, as_examples

KINDS = ("wording:direct", "wording:indirect", "subject:author", "subject:acquaintance")
ERRORS_KEPT = 15


@dataclass
class Trial:
    """Labelled posts with a model's probabilities for them."""

    items: Sequence[Labelled]
    probabilities: np.ndarray
    thresholds: dict[str, float]

    def __post_init__(self) -> None:
        self.truth = as_examples(self.items).labels
        own = [item for item in self.items if isinstance(item, LabelledPost)]
        self.post_keys = np.array([item.post.pk for item in own])
        self.groups = np.array([item.group for item in own] or range(len(self.items)))
        self.weights = np.array([1 / (item.draw_probability or 1) for item in own] or [1] * len(self.items))

    def _columns(
        self, task: str, chosen: np.ndarray | bool = True
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        column = TASKS.index(task)
        rows = np.flatnonzero((self.truth[:, column] != UNKNOWN) & chosen)
        return rows, self.truth[rows, column], self.probabilities[rows, column]

    def figures(self, task: str, chosen: np.ndarray | bool = True) -> dict[str, Any]:
        rows, truth, scores = self._columns(task, chosen)
        return metrics.figures(truth, scores, self.thresholds[task], self.weights[rows], self.groups[rows])

    def task_report(self, task: str, keyword: np.ndarray) -> dict[str, Any] | None:
        rows, truth, scores = self._columns(task)
        if not truth.any():
            return None
        weights = self.weights[rows]
        return {
            "figures": self.figures(task),
            "keyword": metrics.figures(truth, keyword[rows], 0.5, weights, self.groups[rows]),
            "curve": metrics.precision_recall_curve(truth, scores, weights),
            "calibration": metrics.calibration_curve(truth, scores, weights),
        }

    def recall_by_kind(self) -> dict[str, Any]:
        is_severe = self.truth[:, TASKS.index("severe")] == 1
        details = [item.details for item in self.items]
        masks = {kind: is_severe & np.array([kind in detail for detail in details], bool) for kind in KINDS}
        return {kind: self.figures("severe", mask) for kind, mask in masks.items() if mask.any()}

    def errors(self) -> dict[str, list[int]]:
        """The centre's posts that the model got most wrong."""
        if not len(self.post_keys):
            return {}
        rows, truth, scores = self._columns("severe")
        order = np.argsort(-np.abs(truth - scores))
        wrong = order[(scores[order] >= self.thresholds["severe"]) != truth[order]]
        return {
            "missed": self.post_keys[rows[wrong[truth[wrong] == 1]]][:ERRORS_KEPT].tolist(),
            "false_alarms": self.post_keys[rows[wrong[truth[wrong] == 0]]][:ERRORS_KEPT].tolist(),
        }

    def report(self, basis: str) -> dict[str, Any]:
        keyword = keyword_scores([item.text for item in self.items], settings.POST_LANGUAGE)
        return {
            "basis": basis,
            "posts": len(self.items),
            "tasks": {task: self.task_report(task, keyword) for task in TASKS},
            "kinds": self.recall_by_kind(),
            **self.errors(),
        }
