"""Tf-idf as gensim weighs it by default, but on a whole sparse matrix at once."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.sparsefuncs_fast import inplace_csr_row_normalize_l2

from classifier.thesis.features.keyed import Keyed

_MOST_LEMMAS = 20_000


@dataclass(frozen=True, repr=False, eq=False)
class Weighting:
    keys: np.ndarray
    idf: np.ndarray

    @classmethod
    def fit(cls, lemmas: Keyed, rows: np.ndarray) -> Self:
        """Keeps the lemmas that some of the rows share, but not all."""
        frequencies = lemmas.frequencies(rows)
        shared = np.flatnonzero((frequencies > 1) & (frequencies < len(rows)))
        kept = np.sort(shared[np.argsort(-frequencies[shared], kind="stable")[:_MOST_LEMMAS]])
        return cls(lemmas.keys[kept], np.log2(len(rows) / frequencies[kept]).astype(np.float32))

    def transform(self, lemmas: Keyed, rows: np.ndarray) -> csr_array:
        weights = lemmas.select(rows, self.keys)
        weights.data *= self.idf[weights.indices]
        inplace_csr_row_normalize_l2(weights)
        return weights
