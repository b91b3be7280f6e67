"""The dot products among some posts, a few rows at a time, at about ten nanoseconds a pair."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit, types
from numba.extending import intrinsic
from scipy.sparse import csc_array, csr_array

_POSTS_AT_ONCE = 512  # their bits stay in the processor's cache


@dataclass(frozen=True)
class Products:
    bits: np.ndarray  # (words, posts), from `pack`
    reals: np.ndarray  # (posts, columns)
    rare_by_post: csr_array
    rare_by_column: csc_array

    def diagonal(self) -> np.ndarray:
        squares = np.einsum("ij,ij->i", self.reals, self.reals)
        squares += np.bitwise_count(self.bits).sum(axis=0)
        squares += self.rare_by_post.power(2).sum(axis=1)
        return squares

    def fill(self, posts: np.ndarray, out: np.ndarray) -> None:
        """Writes a row of `out` for each of these posts."""
        np.matmul(self.reals[posts], self.reals.T, out=out)
        _add_shared_bits(self.bits, posts, out)
        by_post, by_column = ((m.indptr, m.indices, m.data) for m in (self.rare_by_post, self.rare_by_column))
        _add_rare(by_post, by_column, posts, out)


@njit(cache=True, nogil=True)
def pack(flags: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """These rows of 0 and 1 as bits, in a multiple of four words."""
    bits = np.zeros(((len(columns) + 255) // 256 * 4, flags.shape[1]), np.uint64)
    for place, column in enumerate(columns):
        words, source, shift = bits[place // 64], flags[column], np.uint64(place % 64)
        for post in range(len(words)):
            words[post] |= np.uint64(source[post]) << shift
    return bits


def _population_count(context: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, words: builder.ctpop(words[0])


_count_bits: Any = intrinsic(_population_count)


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
def _add_rare(by_post: tuple, by_column: tuple, posts: np.ndarray, out: np.ndarray) -> None:
    post_edges, columns, values = by_post
    column_edges, others, other_values = by_column
    for row, post in enumerate(posts):
        sums = out[row]
        for entry in range(post_edges[post], post_edges[post + 1]):
            column, value = columns[entry], values[entry]
            # Unsigned indices spare numba its check for negative ones.
            for other in range(np.uint64(column_edges[column]), np.uint64(column_edges[column + 1])):
                sums[np.uint32(others[other])] += value * other_values[other]
