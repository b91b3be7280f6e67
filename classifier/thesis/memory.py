"""The memory-based learner: TiMBL's IB1, ties included."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from classifier.thesis.distances import EPSILON, distances, feature_weights
from classifier.thesis.vectors import Split

_PAIRS_AT_ONCE = 2**23
TIE = 1e-6  # the margin of a post that only the rules for ties decide


@dataclass(frozen=True)
class MemoryLearner:
    distance: str
    weighting: str
    k: int
    vote: str

    def fit(self, matrix: csr_array, truth: np.ndarray) -> "Memory":
        weights = feature_weights(matrix, truth, self.distance, self.weighting)
        return Memory(self.distance, self.k, self.vote, matrix, truth, weights)

    def cross_validate(self, splits: Iterable[Split], truth: np.ndarray, exact: bool) -> Iterator[np.ndarray]:
        """The margins of each split's test posts. It has no shortcut, so it is always exact."""
        for vectors, train, test in splits:
            matrix = vectors.matrix()
            yield self.fit(matrix[train], truth[train]).margins(matrix[test])


@dataclass(frozen=True)
class Memory:
    distance: str
    k: int
    vote: str
    posts: csr_array
    truth: np.ndarray
    weights: np.ndarray

    def margins(self, matrix: csr_array) -> np.ndarray:
        """Votes decide the sign. Most are unanimous, so which class is nearer orders them further."""
        size = max(1, _PAIRS_AT_ONCE // len(self.truth))
        return np.concatenate([self._margins(matrix[i : i + size]) for i in range(0, matrix.shape[0], size)])

    def _margins(self, matrix: csr_array) -> np.ndarray:
        apart, tolerance = distances(matrix, self.posts, self.weights, self.distance)
        rings, counts = _nearest(apart, self.truth, self.k + 1, tolerance)
        if self.distance == "overlap" and self.k == 1 and not self.weights.all():
            # Identical posts take the place of those that differ only in features without weight.
            identical = distances(matrix, self.posts, np.ones(len(self.weights)), "overlap")[0] == 0
            twins = identical.any(axis=1)
            counts[twins, 0] = identical[twins] @ np.eye(2)[self.truth]
        first, second = (self._poll(rings[:, :k], counts[:, :k]) for k in (self.k, self.k + 1))
        # Of two equally frequent classes, TiMBL takes the one that it met first.
        usual = np.sign(2 * int(self.truth.sum()) - len(self.truth)) or 2 * int(self.truth[0]) - 1
        votes = np.where(first, first, TIE * np.where(second, np.sign(second), usual))
        negative, positive = (
            apart.min(axis=1, where=self.truth == label, initial=apart.max()) for label in (0, 1)
        )
        return votes + np.abs(votes) * (negative - positive) / (negative + positive + EPSILON) / 2

    def _poll(self, rings: np.ndarray, counts: np.ndarray) -> np.ndarray:
        if self.vote == "inverse-distance":
            weights = 1 / (rings + EPSILON)
        elif self.vote == "inverse-linear":
            far, near = rings[:, -1:], rings[:, :1]  # with fewer than k distances, all weigh the same
            weights = np.divide(far - rings, far - near, out=np.ones(rings.shape), where=far > near)
        else:
            weights = np.ones(rings.shape)
        negative, positive = (np.nan_to_num(weights)[:, :, None] * counts).cumsum(axis=1)[:, -1].T
        return (positive - negative) / (positive + negative)


@njit(cache=True, nogil=True)
def _nearest(apart: np.ndarray, truth: np.ndarray, k: int, tolerance: float) -> tuple[np.ndarray, np.ndarray]:
    """For each post the k least distances (NaN if there are fewer), and the posts of each class at them."""
    rings, counts = np.full((len(apart), k), np.nan), np.zeros((len(apart), k, 2))
    for post in range(len(apart)):
        nearest, found = rings[post], counts[post]
        for other, distance in enumerate(apart[post]):
            if distance - nearest[-1] >= tolerance:
                continue
            ring = 0
            while distance - nearest[ring] >= tolerance:
                ring += 1
            if not nearest[ring] - distance < tolerance:
                for later in range(k - 1, ring, -1):
                    nearest[later], found[later] = nearest[later - 1], found[later - 1]
                nearest[ring], found[ring] = distance, 0
            found[ring, truth[other]] += 1
    return rings, counts
