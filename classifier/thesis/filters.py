"""How much each feature tells about the class: for the filter, and as the memory-based learner's weights."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csc_array, csr_array
from scipy.special import ndtri, xlogy

LEAST_GAIN = 0.001  # bits
BINS = 20
_LEAST_RATE = 0.0005  # Forman's bound, which keeps bi-normal separation finite


@dataclass(frozen=True)
class Tables:
    """A contingency table for each feature: how many posts of each class have each of its values."""

    features: np.ndarray  # of each cell
    counts: np.ndarray  # (2, cells): negatives and positives
    totals: np.ndarray  # (2, 1)

    @classmethod
    def of(cls, features: np.ndarray, counts: np.ndarray, truth: np.ndarray, width: int) -> Self:
        """Adds to the given cells one for each feature, with the posts that are in none of them."""
        totals = np.bincount(truth, minlength=2)[:, None].astype(float)
        rest = totals - [np.bincount(features, row, width) for row in counts]
        return cls(np.concatenate([features, np.arange(width)]), np.hstack([counts, rest]), totals)

    @classmethod
    def of_flags(cls, flags: csr_array, truth: np.ndarray) -> Self:
        return cls.of(np.arange(flags.shape[1]), count_by_class(flags, truth), truth, flags.shape[1])

    @classmethod
    def of_bins(cls, matrix: csr_array, truth: np.ndarray) -> Self:
        """Cuts the range of each feature, none of which is negative, in bins of equal width."""
        columns = csc_array(matrix, dtype=float)
        features = np.repeat(np.arange(columns.shape[1]), np.diff(columns.indptr))
        low, high = columns.min(axis=0).toarray(), columns.max(axis=0).toarray()
        widths = np.where(high > low, (high - low) / BINS, 1)
        bins = np.minimum((columns.data - low[features]) / widths[features], BINS - 1).astype(int)
        cells = (features * BINS + bins)[bins > 0]
        names, cell = np.unique(cells, return_inverse=True)
        labels = truth[columns.indices[bins > 0]]
        counts = np.array([np.bincount(cell, labels == label, len(names)) for label in (0, 1)])
        return cls.of(names // BINS, counts, truth, columns.shape[1])

    def sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.features, values)


def count_by_class(flags: csr_array, truth: np.ndarray) -> np.ndarray:
    return (flags.T @ np.eye(2, dtype=np.float32)[truth]).T.astype(float)


def gain(tables: Tables) -> np.ndarray:
    """Information gain in bits."""
    before, after = _disorder(tables.totals), tables.sum(_disorder(tables.counts))
    return _without_noise((before - after) / tables.totals.sum())


def gain_ratio(tables: Tables) -> np.ndarray:
    shares = tables.counts.sum(axis=0) / tables.totals.sum()
    split = -tables.sum(xlogy(shares, shares)) / np.log(2)
    return gain(tables) / np.where(split > 0, split, 1)


def chi_squared(tables: Tables) -> np.ndarray:
    expected = tables.counts.sum(axis=0) * tables.totals / tables.totals.sum()
    terms = (tables.counts - expected) ** 2 / np.where(expected > 0, expected, 1)
    return _without_noise(tables.sum(terms.sum(axis=0)))


def bi_normal(tables: Tables) -> np.ndarray:
    """Bi-normal separation; for a binned feature, that of its most telling bin."""
    rates = np.clip(tables.counts / np.maximum(tables.totals, 1), _LEAST_RATE, 1 - _LEAST_RATE)
    separations = np.zeros(tables.features.max(initial=-1) + 1)
    np.maximum.at(separations, tables.features, np.abs(ndtri(rates[1]) - ndtri(rates[0])))
    return separations


MEASURES: dict[str, Callable[[Tables], np.ndarray]] = {
    "gain": gain,
    "gain-ratio": gain_ratio,
    "chi-squared": chi_squared,
    "bi-normal": bi_normal,
}


def filter_features(
    matrix: csr_array, binary: np.ndarray, truth: np.ndarray, measure: str
) -> tuple[np.ndarray, np.ndarray]:
    """The columns that pass, and their scores. Any measure passes as many as information gain, and ties."""
    if len(np.unique(truth)) < 2:
        return np.zeros(0, int), np.zeros(0)
    flags, bins = Tables.of_flags(matrix, truth), Tables.of_bins(matrix[:, ~binary], truth)

    def scores_by(name: str) -> np.ndarray:
        scores = MEASURES[name](flags)
        scores[~binary] = MEASURES[name](bins)
        return scores

    gains = scores_by("gain")
    scores = gains if measure == "gain" else scores_by(measure)
    count = np.count_nonzero(gains >= LEAST_GAIN)
    passed = np.flatnonzero(scores >= (np.partition(scores, -count)[-count] if count else np.inf))
    return passed, scores[passed]


def _disorder(counts: np.ndarray) -> np.ndarray:
    """The entropy of the classes in each cell, times its size."""
    sizes = counts.sum(axis=0)
    return (xlogy(sizes, sizes) - xlogy(counts, counts).sum(axis=0)) / np.log(2)


def _without_noise(scores: np.ndarray) -> np.ndarray:
    return np.where(scores > 1e-13, scores, 0)
