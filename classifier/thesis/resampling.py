"""Evens out the classes of the training posts."""

import numpy as np

_MOST_SKEW = 3  # posts of the common class for each of the rare one


def resample(rows: np.ndarray, truth: np.ndarray, method: str, seed: int) -> np.ndarray:
    """The rows with some of the common class left out ("under"), or the rare class repeated ("over")."""
    rare, common = sorted((rows[truth[rows] == label] for label in (0, 1)), key=len)
    if method == "none" or not len(rare) or len(common) <= _MOST_SKEW * len(rare):
        return rows
    shuffled = np.random.default_rng(seed).permutation
    if method == "under":
        common = shuffled(common)[: _MOST_SKEW * len(rare)]
    else:
        rare = np.resize(shuffled(rare), -(-len(common) // _MOST_SKEW))
    return np.sort(np.concatenate([rare, common]))
