"""The learners. Each gives a passage a margin: about 1 for a positive, about -1 for a negative."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import solve
from scipy.sparse import csr_array
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import LinearSVC


@dataclass(frozen=True)
class NgramLearner:
    """A linear SVM on n-grams that are scaled by how rare and how one-sided they are."""

    weights: np.ndarray
    masses: np.ndarray  # what each n-gram adds to a passage's size
    bias: float

    @classmethod
    def fit(
        cls, ngrams: csr_array, truth: np.ndarray, weights: np.ndarray, cost: float, prior: float
    ) -> Self:
        positive, negative = ngrams.T @ (weights * truth), ngrams.T @ (weights * (1 - truth))
        seen = positive + negative
        share = np.average(truth, weights=weights)
        expected = (positive.sum() + share) / (seen.sum() + 1)
        odds = np.log((positive + prior * expected) / (negative + prior * (1 - expected)))
        scales = np.abs(odds - np.log(expected / (1 - expected))) * np.log1p(weights.sum() / (seen + 1))
        scales *= seen > weights.max()
        scales /= np.sqrt(np.mean(ngrams @ scales**2)) or 1
        scaled = csr_array(
            (
                scales[ngrams.indices] / np.repeat(_sizes(ngrams, scales**2), np.diff(ngrams.indptr)),
                ngrams.indices,
                ngrams.indptr,
            ),
            ngrams.shape,
        )
        svm = LinearSVC(C=cost, dual=True, tol=0.05, random_state=0).fit(scaled, truth, weights)
        return cls((svm.coef_[0] * scales).astype("f4"), (scales**2).astype("f4"), float(svm.intercept_[0]))

    def margins(self, ngrams: csr_array) -> np.ndarray:
        return ngrams @ self.weights / _sizes(ngrams, self.masses) + self.bias


def _sizes(ngrams: csr_array, masses: np.ndarray) -> np.ndarray:
    return (ngrams @ masses + 0.01) ** 0.25


@dataclass(frozen=True)
class MeaningLearner:
    """Kernel ridge regression on the encoder's vectors."""

    examples: np.ndarray
    weights: np.ndarray
    bias: float

    @classmethod
    def fit(cls, vectors: np.ndarray, truth: np.ndarray, weights: np.ndarray) -> Self:
        kept = np.argsort(np.random.default_rng(0).random(len(truth)) - 0.5 * truth)[:2500]
        examples, target, weights = vectors[kept].astype("f2"), 2.0 * truth[kept] - 1, weights[kept]
        kernel = rbf_kernel(examples.astype("f4"), gamma=1)
        kernel[np.diag_indices_from(kernel)] += 0.5 / weights
        bias = float(np.average(target, weights=weights))
        return cls(examples, solve(kernel, (target - bias).astype("f4"), assume_a="pos"), bias)

    def margins(self, vectors: np.ndarray) -> np.ndarray:
        return rbf_kernel(vectors, self.examples.astype("f4"), gamma=1) @ self.weights + self.bias
