"""The twelve n-gram groups, with a column of its own for each n-gram.

The default recipe folds n-grams into a few columns. A filter by gain would be judging those mixtures.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit, types
from numba.typed import Dict
from scipy.sparse import csr_array, hstack

from classifier.ngrams import GROUPS, Symbols
from classifier.thesis.features.groups import NGRAM_GROUPS
from classifier.thesis.features.keyed import GROUP_SHIFT, Keyed, group_keys

_ON_ORIGINAL = [name for name in NGRAM_GROUPS if GROUPS[name].layer == "characters"]
_ON_CLEAN = [name for name in NGRAM_GROUPS if name not in _ON_ORIGINAL]


def keyed_ngrams(texts: Sequence[str], wordings: Sequence[str], language: str) -> Keyed:
    """`wordings` are the texts that the clean layer is made of: the same ones, or normalized."""
    original, clean = Symbols(texts, language, _ON_ORIGINAL), Symbols(wordings, language, _ON_CLEAN)
    keys, blocks = [], []
    for name in NGRAM_GROUPS:
        symbols = original if name in _ON_ORIGINAL else clean
        hashes, columns, edges = _number(*symbols.layer(GROUPS[name].layer), GROUPS[name].length)
        order = np.argsort(hashes)
        block = csr_array((np.ones(len(columns), bool), columns, edges), (len(texts), len(hashes)))
        keys.append(group_keys(name, hashes[order]))
        blocks.append(block.tocsc()[:, order].tocsr())
    return Keyed(np.concatenate(keys), hstack(blocks, format="csr"))


@njit(cache=True, nogil=True)
def _number(units: np.ndarray, edges: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Numbers the n-grams as they come. Returns their hashes, and each row's distinct numbers."""
    numbers = Dict.empty(types.uint64, types.int64)
    hashes, last_row = np.empty(len(units), np.uint64), np.empty(len(units), np.int32)
    columns, row_edges = np.empty(len(units), np.int32), np.zeros(len(edges), np.int32)
    filled = 0
    for row in range(len(edges) - 1):
        for start in range(edges[row], edges[row + 1] - length + 1):
            mixed = np.uint64(1)
            for place in range(start, start + length):
                mixed = (mixed + np.uint64(units[place])) * np.uint64(0x9E3779B97F4A7C15)
                mixed ^= mixed >> np.uint64(32)
            mixed &= (np.uint64(1) << GROUP_SHIFT) - np.uint64(1)
            fresh = len(numbers)
            number = numbers.setdefault(mixed, fresh)
            if number == fresh or last_row[number] != row:
                hashes[number], last_row[number], columns[filled] = mixed, row, number
                filled += 1
        row_edges[row + 1] = filled
    return hashes[: len(numbers)], columns[:filled], row_edges
