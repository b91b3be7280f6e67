"""The support vector machine with LIBSVM's linear, polynomial and sigmoid kernels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from classifier.thesis.distances import weighted_products
from classifier.thesis.products import Products
from classifier.thesis.smo import Solution, solve
from classifier.thesis.vectors import Split, Vectors

_POSTS_AT_ONCE = 1024
_ON_MARGIN = 0.99
_KEPT_PER_SUPPORT = 2  # of each class
_LEAST_KEPT = 1600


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
            _raise(np.atleast_2d(products), self.degree)
        return products


@njit(cache=True, nogil=True)
def _raise(rows: np.ndarray, degree: int) -> None:
    """Many times as fast as NumPy's power."""
    for row in range(len(rows)):
        values, base = rows[row], rows[row].copy()
        for _ in range(degree - 1):
            for i in range(len(base)):
                values[i] *= base[i]


@dataclass(frozen=True)
class SvmLearner:
    kernel: str
    C: float
    gamma: float = 1
    degree: int = 1

    def fit(self, matrix: csr_array, truth: np.ndarray) -> "Svm":
        posts = np.arange(len(truth))
        solution = self._solve(Vectors.of(matrix).products(posts), truth, np.ones(len(posts)), posts[:0])
        used = solution.coefficients != 0
        supports, coefficients = matrix[used], solution.coefficients[used]
        if self.kernel == "linear":
            supports, coefficients = csr_array((coefficients @ supports)[None]), np.ones(1)
        return Svm(self._kernel, supports, coefficients, solution.bias)

    def cross_validate(self, splits: Iterable[Split], truth: np.ndarray, exact: bool) -> Iterator[np.ndarray]:
        """The margins of each split's test posts.

        Posts far outside the margin do not shape an SVM, and they are much the same in every fold. So unless
        it must be exact, later folds leave out the posts that earlier ones found easiest.
        """
        signs, ease = 2.0 * truth - 1, np.full(len(truth), np.inf)
        hard = np.ones(len(truth), bool)
        for vectors, train, test in splits:
            repeats = np.bincount(train, minlength=len(truth)) * hard
            posts = np.union1d(np.flatnonzero(repeats), test)
            likely = np.flatnonzero((ease[posts] < _ON_MARGIN) & (repeats[posts] > 0))
            solution = self._solve(vectors.products(posts), truth[posts], repeats[posts], likely)
            yield solution.margins[np.searchsorted(posts, test)]

            ease[posts] = signs[posts] * solution.margins
            ease[posts[solution.coefficients != 0]] = -np.inf
            supports = int(np.count_nonzero(solution.coefficients))
            hard = np.ones(len(truth), bool) if exact else _hardest(ease, truth, supports)

    @property
    def _kernel(self) -> Kernel:
        return Kernel(self.kernel, self.gamma, self.degree)

    def _solve(
        self, products: Products, truth: np.ndarray, repeats: np.ndarray, likely: np.ndarray
    ) -> Solution:
        def fill_rows(posts: np.ndarray, out: np.ndarray) -> None:
            products.fill(posts, out)
            self._kernel.apply(out)

        diagonal = self._kernel.apply(products.diagonal()).astype(float)
        return solve(fill_rows, diagonal, truth == 1, self.C * repeats.astype(float), likely)


def _hardest(ease: np.ndarray, truth: np.ndarray, supports: int) -> np.ndarray:
    hard = np.zeros(len(truth), bool)
    for label in (0, 1):
        posts = np.flatnonzero(truth == label)
        hard[
            posts[np.argsort(ease[posts], kind="stable")[: max(_LEAST_KEPT, _KEPT_PER_SUPPORT * supports)]]
        ] = True
    return hard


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
