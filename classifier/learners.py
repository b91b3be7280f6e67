"""The learners. Each gives a passage a margin: about 1 for a positive, about -1 for a negative.

Only fitting imports scikit-learn, which would cost a process that scores a second and 90 MB.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numba import njit
from scipy.sparse import csr_array

_MOST_KERNEL_ROWS = 4500
_RIDGE = 0.3
_ROWS_AT_ONCE = 2048


@dataclass(frozen=True)
class NgramLearner:
    """A linear SVM on n-grams that are scaled by how rare and how one-sided they are."""

    scales: np.ndarray
    weights: np.ndarray
    bias: float

    @classmethod
    def fit(
        cls,
        ngrams: csr_array,
        truth: np.ndarray,
        weights: np.ndarray,
        cost: float,
        prior: float,
        emphasis: float = 1,
    ) -> Self:
        """One at a time: liblinear has one random generator, so fits side by side are not repeatable."""
        from sklearn.svm import LinearSVC

        scales = _scales(ngrams, truth, weights, prior).astype(np.float16)
        sizes = _sizes(ngrams @ scales.astype(np.float32) ** 2)
        # In float64 from the start: to convert the matrix later, SciPy would first sort every row.
        values = _scaled(ngrams.indices, ngrams.indptr, scales.astype(np.float64), sizes)
        scaled = csr_array((values, ngrams.indices, ngrams.indptr), ngrams.shape)
        svm = LinearSVC(C=cost, dual=True, tol=0.2, random_state=0).fit(scaled, truth, weights)
        return cls(scales, (emphasis * svm.coef_[0]).astype(np.float16), emphasis * float(svm.intercept_[0]))

    def margins(self, ngrams: csr_array) -> np.ndarray:
        return self.margins_from(*(ngrams @ table for table in self.tables))

    def margins_from(self, effects: np.ndarray, masses: np.ndarray) -> np.ndarray:
        """From each row's sums over the two tables."""
        return effects / _sizes(masses) + self.bias

    @cached_property
    def tables(self) -> tuple[np.ndarray, np.ndarray]:
        scales = self.scales.astype(np.float32)
        return scales * self.weights, scales**2


def _scales(ngrams: csr_array, truth: np.ndarray, weights: np.ndarray, prior: float) -> np.ndarray:
    """Naive Bayes' log-count ratio times the inverse document frequency."""
    positive, negative = (ngrams.T @ (weights * (truth == label)).astype(np.float32) for label in (1, 0))
    seen = positive + negative
    share = (positive.sum() + 1) / (seen.sum() + 2)
    ratios = np.log((positive / share + prior) / (negative / (1 - share) + prior))
    scales = np.abs(ratios) * np.log1p(float(weights.sum()) / (seen + 1))
    return scales / (np.sqrt(np.mean(ngrams @ scales**2)) or 1)


@njit(cache=True, nogil=True)
def _scaled(columns: np.ndarray, edges: np.ndarray, scales: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Each n-gram's scale over its row's size. NumPy would need a second array as long."""
    values = np.empty(len(columns))
    for row, size in enumerate(sizes):
        for place in range(edges[row], edges[row + 1]):
            values[place] = scales[columns[place]] / size
    return values


def _sizes(masses: np.ndarray) -> np.ndarray:
    """The root of each row's length: the full length would drown one telling phrase in a long post."""
    return (masses + 0.01) ** 0.25


@dataclass(frozen=True)
class MeaningLearner:
    """An SVM with a radial kernel on the encoder's vectors."""

    centre: np.ndarray
    supports: np.ndarray  # directions from the centre, a byte a dimension
    weights: np.ndarray
    bias: float

    @classmethod
    def fit(cls, vectors: np.ndarray, truth: np.ndarray, weights: np.ndarray) -> Self:
        from sklearn.svm import SVC

        centre = vectors.mean(axis=0)
        kept = _hardest(vectors, truth)
        offsets = vectors[kept] - centre
        steps = np.rint(127 * offsets / (np.abs(offsets).max(axis=1, keepdims=True) + 1e-9)).astype(np.int8)
        directions = _directions(steps)
        # A hard margin on a kernel with a ridge is a soft margin with squared losses, which SVC lacks.
        kernel = _kernel(directions, directions)
        kernel[np.diag_indices_from(kernel)] += _RIDGE / weights[kept]
        svm = SVC(C=1e6, kernel="precomputed", tol=0.05).fit(kernel, truth[kept])
        return cls(
            centre, steps[svm.support_], svm.dual_coef_[0].astype(np.float32), float(svm.intercept_[0])
        )

    def margins(self, vectors: np.ndarray) -> np.ndarray:
        batches = np.split(vectors, range(_ROWS_AT_ONCE, len(vectors), _ROWS_AT_ONCE))
        sums = [_kernel(_directions(batch - self.centre), self._supports) @ self.weights for batch in batches]
        return np.concatenate(sums) + self.bias

    @cached_property
    def _supports(self) -> np.ndarray:
        return _directions(self.supports)


def _hardest(vectors: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The rows nearest the other class. An SVM ignores the rest, and the kernel grows with the square."""
    from sklearn.linear_model import RidgeClassifier

    if len(truth) <= _MOST_KERNEL_ROWS:
        return np.arange(len(truth))
    margins = RidgeClassifier(class_weight="balanced").fit(vectors, truth).decision_function(vectors)
    places = np.empty(len(truth))
    for label, ease in ((1, margins), (0, -margins)):
        places[truth == label] = ease[truth == label].argsort().argsort()
    return np.argsort(places, kind="stable")[:_MOST_KERNEL_ROWS]


def _directions(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors.astype(np.float32)
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


def _kernel(directions: np.ndarray, others: np.ndarray) -> np.ndarray:
    # The copy steers NumPy away from its routine for a matrix times itself, which is slower here.
    cosines = directions @ others.T.copy()
    cosines -= 1
    return np.exp(cosines, out=cosines)
