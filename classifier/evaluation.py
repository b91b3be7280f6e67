"""Cross-validation of a recipe on one column of labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from classifier.calibration import fit_calibrated
from classifier.ensemble import stages_for
from classifier.folds import assign_folds, twin_groups
from classifier.keyword import keyword_scores
from classifier.lessons import Labels
from classifier.metrics import threshold_for_f1
from classifier.passages import Passages

RECIPES = ("default", "keyword")
FOLDS = 10


@dataclass(frozen=True)
class Predictions:
    scores: np.ndarray
    predicted: np.ndarray  # 0 or 1, at the threshold that the training folds chose for F1


def cross_validate(
    texts: Sequence[str],
    truth: ArrayLike,
    *,
    language: str,
    recipe: str = "default",
    readings: Sequence[bytes] | None = None,
    seed: int = 0,
    progress: Callable[[float], None] | None = None,
) -> Predictions:
    """Scores each post by a model that saw neither it nor a twin of it."""
    if recipe not in RECIPES:
        raise ValueError(f"The recipe must be one of {', '.join(RECIPES)}.")
    if recipe == "keyword":
        scores = keyword_scores(texts, language)
        return Predictions(scores, scores.astype(int))

    labels, groups = np.asarray(truth, np.int8), twin_groups(texts)
    passages = Passages.of(texts, language, readings)
    folds = assign_folds(labels, groups, FOLDS, seed)
    scores, predicted = np.zeros(len(texts)), np.zeros(len(texts), int)
    for fold in np.unique(folds):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        ensemble, held_out = fit_calibrated(passages.take(train), Labels(labels[train]), groups[train])
        scores[test] = ensemble.predict_proba(passages.take(test))
        predicted[test] = scores[test] >= threshold_for_f1(labels[train], held_out[stages_for(passages)[-1]])
        if progress:
            progress((fold + 1) / (folds.max() + 1))
    return Predictions(scores, predicted)
