"""Matrices whose columns are known by a key, so that one corpus's columns are found again in another."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from classifier.thesis.features.groups import GROUPS

GROUP_SHIFT = np.uint64(56)

Parts = tuple[np.ndarray, np.ndarray, np.ndarray]  # of a sparse matrix: values, columns, row edges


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

    def select(self, rows: np.ndarray, keys: np.ndarray, beside: csr_array | None = None) -> csr_array:
        """The rows with a column for each of the ascending keys; an empty one for a key that is not here.

        The columns `beside` follow. Stacking them on afterwards would take thrice the memory.
        """
        beside = csr_array((len(rows), 0), dtype=np.float32) if beside is None else beside
        _, here, there = np.intersect1d(self.keys, keys, assume_unique=True, return_indices=True)
        places = np.full(len(self.keys), -1, np.int32)
        places[here] = there
        own = self.matrix.data, self.matrix.indices, self.matrix.indptr
        parts = _select(own, rows, places, (beside.data, beside.indices + len(keys), beside.indptr))
        return csr_array(parts, (len(rows), len(keys) + beside.shape[1]))


@njit(cache=True, nogil=True)
def _count(edges: np.ndarray, columns: np.ndarray, rows: np.ndarray, width: int) -> np.ndarray:
    counts = np.zeros(width, np.int32)
    for row in rows:
        for column in columns[edges[row] : edges[row + 1]]:
            counts[column] += 1
    return counts


@njit(cache=True, nogil=True)
def _select(matrix: Parts, rows: np.ndarray, places: np.ndarray, beside: Parts) -> Parts:
    """SciPy's indexing would copy the rows first, and cannot add empty columns."""
    (values, columns, edges), (more_values, more_columns, more_edges) = matrix, beside
    most = (edges[rows + 1] - edges[rows]).sum() + len(more_values)
    new_values, new_columns = np.empty(most, np.float32), np.empty(most, np.int32)
    new_edges = np.zeros(len(rows) + 1, np.int32)
    filled = 0
    for number, row in enumerate(rows):
        for i in range(edges[row], edges[row + 1]):
            new_values[filled], new_columns[filled] = values[i], places[columns[i]]
            filled += new_columns[filled] >= 0
        for i in range(more_edges[number], more_edges[number + 1]):
            new_values[filled], new_columns[filled] = more_values[i], more_columns[i]
            filled += 1
        new_edges[number + 1] = filled
    return new_values[:filled], new_columns[:filled], new_edges
