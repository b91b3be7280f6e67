"""TiMBL's distances and feature weights."""

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from classifier.thesis.filters import BINS, MEASURES, Tables, count_by_class

EPSILON = float(np.finfo(float).eps)
_MOST_SIMILAR = 2**31 - 1  # TiMBL counts a dot product down from the largest integer
_ROUNDING = 1e-13  # of a sum, as a share of its terms
_DENSE = 0.05  # the share of the posts from which a column is faster in BLAS


def feature_weights(matrix: csr_array, truth: np.ndarray, distance: str, weighting: str) -> np.ndarray:
    """Overlap takes every value for a symbol; the other distances take numbers, which are binned."""
    if weighting == "none":
        return np.ones(matrix.shape[1])
    symbols, features = _symbols(matrix)
    tables = Tables.of(features, count_by_class(symbols, truth), truth, matrix.shape[1])
    return MEASURES[weighting](tables if distance == "overlap" else _binned(tables, len(features)))


def _binned(tables: Tables, symbols: int) -> Tables:
    """TiMBL's bins hold equally many different values; the first ones take what is left over."""
    # The cells for 0 are the last, and belong first.
    features, counts = np.roll(tables.features, -symbols), np.roll(tables.counts, -symbols, axis=1)
    seen = np.flatnonzero(counts.sum(axis=0))
    seen = seen[np.argsort(features[seen], kind="stable")]
    features, counts = features[seen], counts[:, seen]
    ranks = np.arange(len(seen)) - np.searchsorted(features, features)
    size, left_over = np.divmod(np.bincount(features)[features], BINS)
    bins = np.maximum(ranks // (size + 1), (ranks - left_over) // np.maximum(size, 1))
    starts = np.flatnonzero(np.diff(features * BINS + bins, prepend=-1))
    return Tables(features[starts], np.add.reduceat(counts, starts, axis=1), tables.totals)


def distances(
    posts: csr_array, memory: csr_array, weights: np.ndarray, distance: str
) -> tuple[np.ndarray, float]:
    """From each post to each remembered one, and the difference below which two distances are one."""
    if distance == "overlap":
        return _overlap(posts, memory, weights)
    products = weighted_products(posts, memory, weights)
    if distance == "dot-product":
        return (_MOST_SIMILAR - products) / _MOST_SIMILAR, EPSILON
    squares = (matrix.astype(float).power(2) @ weights for matrix in (posts, memory))
    return _snapped(1 - products / (np.sqrt(np.outer(*squares)) + EPSILON), _ROUNDING)


def _overlap(posts: csr_array, memory: csr_array, weights: np.ndarray) -> tuple[np.ndarray, float]:
    """A feature that both have is counted twice by their sizes: once too often, or twice if it is equal."""
    both, count = vstack([posts, memory], format="csr"), posts.shape[0]
    present = both.sign()
    sizes = present @ weights
    real = np.bincount(both.indices[both.data != 1], minlength=len(weights)) > 0
    symbols, features = _symbols(both[:, real])
    parts = hstack([present, symbols], format="csr")
    part_weights = np.concatenate([np.where(real, 1, 2) * weights, weights[real][features]])
    shared = weighted_products(parts[:count], parts[count:], part_weights)
    return _snapped(sizes[:count, None] + sizes[count:] - shared, _ROUNDING * sizes.max() + EPSILON)


def _symbols(matrix: csr_array) -> tuple[csr_array, np.ndarray]:
    """A binary column for each value other than 0 of each feature, and the feature of each column."""
    keys = matrix.indices.astype(np.int64) << 32 | matrix.data.astype(np.float32).view(np.uint32)
    names, columns = np.unique(keys, return_inverse=True)
    ones = np.ones(len(columns), np.float32)
    return csr_array((ones, columns, matrix.indptr), (matrix.shape[0], len(names))), names >> 32


def weighted_products(posts: csr_array, memory: csr_array, weights: np.ndarray) -> np.ndarray:
    weighted = csr_array((posts.data * weights[posts.indices], posts.indices, posts.indptr), posts.shape)
    dense = np.bincount(memory.indices, minlength=len(weights)) > _DENSE * memory.shape[0]
    products = weighted[:, dense].toarray() @ memory[:, dense].astype(float).toarray().T
    return products + (memory[:, ~dense] @ weighted[:, ~dense].T).T.toarray()


def _snapped(values: np.ndarray, tolerance: float) -> tuple[np.ndarray, float]:
    values[values < tolerance] = 0
    return values, tolerance
