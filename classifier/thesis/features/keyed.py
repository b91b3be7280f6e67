"""Matrices whose columns are known by a key, so that one corpus's columns are found again in another."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from classifier.thesis.features.groups import GROUPS

GROUP_SHIFT = np.uint64(56)


def group_keys(group: str, numbers: np.ndarray) -> np.ndarray:
    """Keys that sort by group first."""
    return np.uint64(GROUPS.index(group)) << GROUP_SHIFT | numbers.astype(np.uint64)


@dataclass(frozen=True)
class Keyed:
    keys: np.ndarray  # ascending
    matrix: csr_array

    def frequencies(self, rows: np.ndarray) -> np.ndarray:
        """In how many of the rows each column occurs."""
        return _count(self.matrix.indptr, self.matrix.indices, rows, len(self.keys))

    def select(self, rows: np.ndarray, keys: np.ndarray) -> csr_array:
        """The rows with a column for each of the ascending keys; an empty one for a key that is not here."""
        _, here, there = np.intersect1d(self.keys, keys, assume_unique=True, return_indices=True)
        places = np.full(len(self.keys), -1, np.int32)
        places[here] = there
        parts = _select(self.matrix.indptr, self.matrix.indices, self.matrix.data, rows, places)
        return csr_array(parts, (len(rows), len(keys)))


@njit(cache=True, nogil=True)
def _count(edges: np.ndarray, columns: np.ndarray, rows: np.ndarray, width: int) -> np.ndarray:
    counts = np.zeros(width, np.int32)
    for row in rows:
        for column in columns[edges[row] : edges[row + 1]]:
            counts[column] += 1
    return counts


@njit(cache=True, nogil=True)
def _select(
    edges: np.ndarray, columns: np.ndarray, values: np.ndarray, rows: np.ndarray, places: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """SciPy's indexing would copy the rows first, and cannot add empty columns."""
    most = (edges[rows + 1] - edges[rows]).sum()
    new_values, new_columns = np.empty(most, np.float32), np.empty(most, np.int32)
    new_edges = np.zeros(len(rows) + 1, np.int32)
    filled = 0
    for number, row in enumerate(rows):
        for i in range(edges[row], edges[row + 1]):
            new_values[filled], new_columns[filled] = values[i], places[columns[i]]
            filled += new_columns[filled] >= 0
        new_edges[number + 1] = filled
    return new_values[:filled], new_columns[:filled], new_edges
