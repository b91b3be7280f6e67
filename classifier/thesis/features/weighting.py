"""Tf-idf as gensim weighs it, but on a whole sparse matrix at once."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from classifier.thesis.features.keyed import Keyed

_MOST_LEMMAS = 20_000


@dataclass(frozen=True, repr=False, eq=False)
class Weighting:
    keys: np.ndarray
    idf: np.ndarray
    rare_idf: float  # of any other lemma

    @classmethod
    def fit(cls, lemmas: Keyed, rows: np.ndarray) -> Self:
        """Keeps the lemmas that some of the rows share."""
        frequencies = lemmas.frequencies(rows)
        shared = np.flatnonzero(frequencies > 1)
        kept = np.sort(shared[np.argsort(-frequencies[shared], kind="stable")[:_MOST_LEMMAS]])
        idf = np.log2((len(rows) + 1) / frequencies[kept]).astype(np.float32)
        return cls(lemmas.keys[kept], idf, float(np.log2(len(rows) + 1)))

    def transform(self, lemmas: Keyed, rows: np.ndarray) -> csr_array:
        """Rows of length 1 with their rare lemmas, which have no column.

        Without those, a post on another subject would look like the background by its few common words.
        """
        weights = lemmas.select(rows, self.keys)
        rare = lemmas.matrix[rows].power(2).sum(axis=1) - weights.power(2).sum(axis=1)
        weights.data *= self.idf[weights.indices]
        lengths = np.sqrt(weights.power(2).sum(axis=1) + rare * self.rare_idf**2)
        weights.data /= np.repeat(lengths, np.diff(weights.indptr))
        return weights
