"""Cross-validation of a recipe on one column of labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from classifier.calibration import fit_calibrated, require_both_classes
from classifier.ensemble import stages_for
from classifier.folds import assign_folds, twin_groups
from classifier.keyword import keyword_scores
from classifier.lessons import Labels
from classifier.metrics import threshold_for_f1
from classifier.passages import Passages
from classifier.thesis.settings import FOLDS, Settings

RECIPES = ("default", "thesis", "keyword")

# From training and test rows to the test rows' scores and the training rows' out-of-fold scores.
ScoreFold = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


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
    score_fold = (
        _thesis(texts, labels, groups, language)
        if recipe == "thesis"
        else _default(Passages.of(texts, language, readings), labels, groups)
    )
    folds = assign_folds(labels, groups, FOLDS, seed)
    scores, predicted = np.zeros(len(texts)), np.zeros(len(texts), int)
    for fold in np.unique(folds):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        scores[test], held_out = score_fold(train, test)
        predicted[test] = scores[test] >= threshold_for_f1(labels[train], held_out)
        if progress:
            progress((fold + 1) / (folds.max() + 1))
    return Predictions(scores, predicted)


def _default(passages: Passages, labels: np.ndarray, groups: np.ndarray) -> ScoreFold:
    def score_fold(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        ensemble, held_out = fit_calibrated(passages.take(train), Labels(labels[train]), groups[train])
        return ensemble.predict_proba(passages.take(test)), held_out[stages_for(passages)[-1]]

    return score_fold


def _thesis(texts: Sequence[str], labels: np.ndarray, groups: np.ndarray, language: str) -> ScoreFold:
    """Without a search: every group, the gain filter and a linear SVM."""
    from classifier.thesis.calibrated import Calibrated
    from classifier.thesis.posts import Posts
    from classifier.thesis.training import Task, plain_choice

    settings = Settings(language, search="none")
    task = Task.of(Posts(list(texts), labels, groups), settings, None)

    def score_fold(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        require_both_classes(labels[train], groups[train])
        model, held_out = Calibrated.fit(task, train, plain_choice(settings), labels[train])
        return model.predict_proba(task.corpus, test), held_out

    return score_fold
