"""One fold's feature vectors, laid out so that any choice of columns is quick to multiply.

Each kind of column has its own fastest way: frequent binary ones are bits that are counted 64 at a time,
frequent real ones go to BLAS, and rare ones are lists of the posts that have them.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, hstack

from classifier.thesis.products import Products, pack

_FREQUENT_FLAG = 0.04  # the share of the posts from which bits are faster than lists
_FREQUENT_REAL = 0.2
_RARE, _FLAG, _REAL = range(3)


@dataclass(frozen=True)
class Vectors:
    kinds: np.ndarray  # of each column
    rare: csr_array
    flags: np.ndarray  # (columns, posts)
    reals: np.ndarray  # (posts, columns)
    chosen: np.ndarray  # a mask of the columns

    @classmethod
    def of(cls, matrix: csr_array) -> Self:
        posts, width = matrix.shape
        shares = np.bincount(matrix.indices, minlength=width) / posts
        binary = np.bincount(matrix.indices[matrix.data != 1], minlength=width) == 0
        frequent = [binary & (shares > _FREQUENT_FLAG), shares > _FREQUENT_REAL]
        kinds = np.select(frequent, [_FLAG, _REAL], _RARE)
        rare, flags, reals = (matrix[:, kinds == kind] for kind in (_RARE, _FLAG, _REAL))
        return cls(kinds, rare, flags.T.astype(np.uint8).toarray("C"), reals.toarray(), np.ones(width, bool))

    def __len__(self) -> int:
        return len(self.reals)

    def keep(self, chosen: np.ndarray) -> Self:
        return replace(self, chosen=chosen)

    def matrix(self) -> csr_array:
        """The chosen columns, in their first order."""
        rare, flags, reals = self._columns()
        parts = [self.rare[:, rare], csr_array(self.flags[flags].T), csr_array(self.reals[:, reals])]
        order = np.argsort(np.argsort(self.kinds[self.chosen], kind="stable"))
        return hstack(parts, format="csr", dtype=np.float32)[:, order].sorted_indices()

    def products(self, posts: np.ndarray) -> Products:
        rare, flags, reals = self._columns()
        lists, bits = self.rare[posts][:, rare], pack(self.flags, flags).take(posts, axis=1)
        return Products(bits, self.reals[posts].take(reals, axis=1), lists, lists.tocsc())

    def _columns(self) -> list[np.ndarray]:
        return [np.flatnonzero(self.chosen[self.kinds == kind]) for kind in (_RARE, _FLAG, _REAL)]


class Split(NamedTuple):
    vectors: Vectors
    train: np.ndarray  # a post that is repeated weighs more
    test: np.ndarray
