"""Feature vectors laid out so that one post's dot products with all posts take microseconds.

Each kind of column has its own fastest way: frequent binary ones are bits that are counted 64 at a time,
frequent real ones go to BLAS, and rare ones are lists of the posts that have them.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numba import njit, types
from numba.extending import intrinsic
from scipy.sparse import csc_array, csr_array, hstack

_FREQUENT_FLAG = 0.04  # the share of the posts from which bits are faster than lists
_FREQUENT_REAL = 0.2
_POSTS_AT_ONCE = 512  # their bits stay in the processor's cache
_RARE, _FLAG, _REAL = range(3)


@dataclass(frozen=True)
class Vectors:
    kinds: np.ndarray  # of each column
    flags: np.ndarray  # (columns, posts)
    reals: np.ndarray  # (columns, posts)
    rare_by_post: csr_array
    rare_by_column: csc_array
    chosen: np.ndarray  # a mask of the columns

    @classmethod
    def of(cls, matrix: csr_array) -> Self:
        posts, width = matrix.shape
        shares = np.bincount(matrix.indices, minlength=width) / posts
        binary = np.bincount(matrix.indices[matrix.data != 1], minlength=width) == 0
        kinds = np.select(
            [binary & (shares > _FREQUENT_FLAG), shares > _FREQUENT_REAL], [_FLAG, _REAL], _RARE
        )
        rare = matrix[:, kinds == _RARE]
        flags = matrix[:, kinds == _FLAG].T.astype(np.uint8).toarray(order="C")
        reals = matrix[:, kinds == _REAL].T.toarray(order="C")
        return cls(kinds, flags, reals, rare, rare.tocsc(), np.ones(width, bool))

    def __len__(self) -> int:
        return self.reals.shape[1]

    def keep(self, chosen: np.ndarray) -> Self:
        return replace(self, chosen=chosen)

    def matrix(self) -> csr_array:
        """The chosen columns, in their first order."""
        parts = [
            self.rare_by_post[:, self._rare],
            csr_array(self.flags[self._kept(_FLAG)].T),
            csr_array(self._reals.T),
        ]
        order = np.argsort(np.argsort(self.kinds[self.chosen], kind="stable"))
        return hstack(parts, format="csr", dtype=np.float32)[:, order].sorted_indices()

    def squares(self) -> np.ndarray:
        """Each post's product with itself."""
        rare = self.rare_by_post
        squares = np.einsum("ij,ij->j", self._reals, self._reals)
        _add_squares(self._bits, (rare.indptr, rare.indices, rare.data), self._rare, squares)
        return squares

    def products(self, posts: np.ndarray, out: np.ndarray) -> None:
        """Fills a row of `out` for each of these posts."""
        np.matmul(self._reals[:, posts].T, self._reals, out=out)
        _add_shared_bits(self._bits, posts, out)
        by_post, by_column = ((m.indptr, m.indices, m.data) for m in (self.rare_by_post, self.rare_by_column))
        _add_rare(by_post, by_column, self._rare, posts, out)

    def _kept(self, kind: int) -> np.ndarray:
        return self.chosen[self.kinds == kind]

    @cached_property
    def _rare(self) -> np.ndarray:
        return self._kept(_RARE)

    @cached_property
    def _reals(self) -> np.ndarray:
        return self.reals[self._kept(_REAL)]

    @cached_property
    def _bits(self) -> np.ndarray:
        return _pack(self.flags, np.flatnonzero(self._kept(_FLAG)))


@intrinsic
def _count_bits(context: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, words: builder.ctpop(words[0])


@njit(cache=True, nogil=True)
def _pack(flags: np.ndarray, columns: np.ndarray) -> np.ndarray:
    bits = np.zeros(((len(columns) + 255) // 256 * 4, flags.shape[1]), np.uint64)
    for place, column in enumerate(columns):
        words, source, shift = bits[place // 64], flags[column], np.uint64(place % 64)
        for post in range(len(words)):
            words[post] |= np.uint64(source[post]) << shift
    return bits


@njit(cache=True, nogil=True)
def _add_squares(bits: np.ndarray, by_post: tuple, chosen: np.ndarray, out: np.ndarray) -> None:
    edges, columns, values = by_post
    for words in bits:
        for post in range(len(out)):
            out[post] += _count_bits(words[post])
    for post in range(len(out)):
        total = 0.0
        for entry in range(np.uint64(edges[post]), np.uint64(edges[post + 1])):
            total += chosen[np.uint32(columns[entry])] * values[entry] ** 2
        out[post] += total


@njit(cache=True, nogil=True)
def _add_shared_bits(bits: np.ndarray, posts: np.ndarray, out: np.ndarray) -> None:
    counts = np.empty(_POSTS_AT_ONCE, np.int64)
    for start in range(0, bits.shape[1], _POSTS_AT_ONCE):
        end = min(start + _POSTS_AT_ONCE, bits.shape[1])
        for row, post in enumerate(posts):
            counts[:] = 0
            for word in range(0, len(bits), 4):
                a, b, c, d = (
                    bits[word, post],
                    bits[word + 1, post],
                    bits[word + 2, post],
                    bits[word + 3, post],
                )
                aa, bb = bits[word, start:end], bits[word + 1, start:end]
                cc, dd = bits[word + 2, start:end], bits[word + 3, start:end]
                for i in range(end - start):
                    counts[i] += (
                        _count_bits(a & aa[i])
                        + _count_bits(b & bb[i])
                        + _count_bits(c & cc[i])
                        + _count_bits(d & dd[i])
                    )
            sums = out[row, start:end]
            for i in range(end - start):
                sums[i] += np.float32(np.int32(counts[i]))


@njit(cache=True, nogil=True)
def _add_rare(
    by_post: tuple, by_column: tuple, chosen: np.ndarray, posts: np.ndarray, out: np.ndarray
) -> None:
    # Unsigned indices spare numba its check for negative ones.
    post_edges, columns, values = by_post
    column_edges, others, other_values = by_column
    for row, post in enumerate(posts):
        sums = out[row]
        for entry in range(post_edges[post], post_edges[post + 1]):
            column, value = columns[entry], values[entry]
            if chosen[column]:
                for other in range(np.uint64(column_edges[column]), np.uint64(column_edges[column + 1])):
                    sums[np.uint32(others[other])] += value * other_values[other]
