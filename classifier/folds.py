"""Splits that keep twins, and whatever else shares a group, on one side."""

import re
from collections.abc import Sequence

import numpy as np


def twin_groups(texts: Sequence[str]) -> np.ndarray:
    """The same number for texts that differ only in case, spacing and punctuation."""
    numbers: dict[str, int] = {}
    keys = (re.sub(r"\W+", "", text.casefold()) or text for text in texts)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)


def assign_folds(truth: np.ndarray, groups: np.ndarray, count: int, seed: int = 0) -> np.ndarray:
    """The fold of each post. Groups are dealt out like cards, kind by kind, so each fold has its share."""
    _, group = np.unique(groups, return_inverse=True)
    positives, negatives = np.bincount(group, truth == 1), np.bincount(group, truth == 0)
    order = np.lexsort(
        (np.random.default_rng(seed).random(len(positives)), -positives, negatives == 0, positives == 0)
    )
    return (np.argsort(order) % count)[group]
