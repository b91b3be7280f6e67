"""The support vector machine with LIBSVM's linear, polynomial and sigmoid kernels."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from classifier.thesis.distances import weighted_products
from classifier.thesis.smo import Solution, solve
from classifier.thesis.vectors import Vectors

_POSTS_AT_ONCE = 1024


@dataclass(frozen=True)
class Kernel:
    name: str
    gamma: float
    degree: int

    def apply(self, products: np.ndarray) -> np.ndarray:
        """Turns dot products into kernel values, in place."""
        if self.name != "linear":
            products *= self.gamma
        if self.name == "sigmoid":
            np.tanh(products, out=products)
        if self.name == "polynomial":
            for row in np.atleast_2d(products):  # several times as fast as np.power
                base = row.copy()
                for _ in range(self.degree - 1):
                    row *= base
        return products


class SvmLearner:
    def __init__(self, kernel: str, C: float, gamma: float = 1, degree: int = 1) -> None:
        self.kernel, self.cost = Kernel(kernel, gamma, degree), C
        self._supports = np.zeros(0, int)

    def fit(self, matrix: csr_array, truth: np.ndarray) -> "Svm":
        self._supports = np.zeros(0, int)
        solution = self._solve(Vectors.of(matrix), truth, np.arange(len(truth)))
        supports, coefficients = matrix[self._supports], solution.coefficients[self._supports]
        if self.kernel.name == "linear":
            supports, coefficients = csr_array((coefficients @ supports)[None]), np.ones(1)
        return Svm(self.kernel, supports, coefficients, solution.bias)

    def margins(self, vectors: Vectors, truth: np.ndarray, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        """Call it fold after fold: the supports of one fold tell which kernel rows the next will need."""
        return self._solve(vectors, truth, train).margins[test]

    def _solve(self, vectors: Vectors, truth: np.ndarray, train: np.ndarray) -> Solution:
        def fill_rows(posts: np.ndarray, out: np.ndarray) -> None:
            vectors.products(posts, out)
            self.kernel.apply(out)

        # A post that is repeated weighs as one with a higher cost.
        costs = self.cost * np.bincount(train, minlength=len(vectors)).astype(float)
        diagonal = self.kernel.apply(vectors.squares()).astype(float)
        solution = solve(fill_rows, diagonal, truth == 1, costs, self._supports[costs[self._supports] > 0])
        self._supports = np.flatnonzero(solution.coefficients)
        return solution


@dataclass(frozen=True)
class Svm:
    kernel: Kernel
    supports: csr_array
    coefficients: np.ndarray
    bias: float

    def margins(self, matrix: csr_array) -> np.ndarray:
        batches = (matrix[i : i + _POSTS_AT_ONCE] for i in range(0, matrix.shape[0], _POSTS_AT_ONCE))
        products = (weighted_products(batch, self.supports, np.ones(matrix.shape[1])) for batch in batches)
        return (
            np.concatenate([self.kernel.apply(batch) @ self.coefficients for batch in products]) + self.bias
        )
