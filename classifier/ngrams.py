"""Binary n-gram features, hashed in one compiled pass.

Python only looks up each word's symbols in a cache. A symbol is a character, word, lemma or concept,
with its layer in the top bits.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from classifier.concepts import concept
from classifier.layers import clean, lemma, original
from classifier.memo import Memo
from classifier.normalizer.lookup import looked_up

BITS = 18
_LAYER_SHIFT = 29
_REMEMBERED_RUNS = 300_000

# The units that one run of non-blanks adds to each layer, given the run, its clean words and their lemmas.
LAYERS: dict[str, Callable[[str, list[str], list[str]], Iterable[int]]] = {
    "characters": lambda run, words, lemmas: f"{original(run)} ".encode(),
    "words": lambda run, words, lemmas: map(_number, words),
    "lemmas": lambda run, words, lemmas: map(_number, lemmas),
    "lemma characters": lambda run, words, lemmas: " ".join([*lemmas, ""]).encode(),
    "concepts": lambda run, words, lemmas: map(_number, filter(None, map(concept, words))),
    "concepts or lemmas": lambda run, words, lemmas: (
        _number(concept(word) or lemma) for word, lemma in zip(words, lemmas, strict=True)
    ),
}


class Group(NamedTuple):
    layer: str
    length: int
    reach: int = 1  # neighbours in an n-gram are up to this far apart


GROUPS = {
    # The thesis's twelve, under its names.
    **{f"W{n}": Group("words", n) for n in (1, 2, 3)},
    **{f"LEM{n}": Group("lemmas", n) for n in (1, 2, 3)},
    **{f"WCH{n}": Group("characters", n) for n in (2, 3, 4)},
    **{f"LCH{n}": Group("lemma characters", n) for n in (2, 3, 4)},
    # Ours. Dutch word order puts other words between "wil" and "dood".
    "LCH5": Group("lemma characters", 5),
    "LEM-near": Group("lemmas", 2, reach=3),
    "CON1": Group("concepts", 1),
    "CON2": Group("concepts", 2),
    "CON-near": Group("concepts", 2, reach=3),
    "MIX1": Group("concepts or lemmas", 1),
    "MIX-near": Group("concepts or lemmas", 2, reach=4),
    "MIX3": Group("concepts or lemmas", 3),
}


def hash_ngrams(pieces: Sequence[str], language: str, groups: Sequence[str]) -> csr_array:
    """A row of 0 and 1 for each piece of text."""
    numbers = np.arange(len(pieces))
    return Symbols(pieces, language, groups).ngrams(groups, np.column_stack([numbers, numbers + 1]))


class Symbols:
    """Pieces of text in the layers that some groups need, to hash in several ways without reading again."""

    def __init__(
        self, pieces: Sequence[str], language: str, groups: Iterable[str], *, respell: bool = False
    ) -> None:
        self._layers = tuple(sorted({GROUPS[name].layer for name in groups}))
        symbols_of = _vocabulary(language, self._layers, respell).__getitem__
        streams = [b"".join(map(symbols_of, piece.split())) for piece in pieces]
        self._symbols = np.frombuffer(b"".join(streams), np.uint32)
        self._edges = np.cumsum([0, *map(len, streams)]) // self._symbols.itemsize

    def layer(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The units of one layer, and where each piece starts among them."""
        places = np.flatnonzero(self._symbols >> _LAYER_SHIFT == self._layers.index(name))
        return self._symbols[places] % (1 << _LAYER_SHIFT), np.searchsorted(places, self._edges)

    def ngrams(self, groups: Sequence[str], ranges: np.ndarray) -> csr_array:
        """A row of 0 and 1 for each (first, end) range of consecutive pieces."""
        plan = [
            (self._layers.index(GROUPS[name].layer), GROUPS[name].length, step, _number(name))
            for name in groups
            for step in range(1, GROUPS[name].reach + 1)
        ]
        columns, edges = _hash(self._symbols, self._edges[ranges], len(self._layers), np.array(plan))
        return csr_array((np.ones(len(columns), np.float32), columns, edges), (len(ranges), 1 << BITS))


@lru_cache(maxsize=8)
def _vocabulary(language: str, layers: tuple[str, ...], respell: bool) -> Memo[bytes]:
    """The symbols of each run of non-blanks; an LRU cache's bookkeeping would cost more than the look-up."""
    tagged = [(number << _LAYER_SHIFT, LAYERS[layer]) for number, layer in enumerate(layers)]

    def symbols_of(run: str) -> bytes:
        words = looked_up(clean(run)) if respell else clean(run)
        lemmas = [lemma(word, language) for word in words]
        symbols = [tag | unit for tag, units_of in tagged for unit in units_of(run, words, lemmas)]
        return array("I", symbols).tobytes()

    vocabulary = Memo(symbols_of)
    vocabulary.size = _REMEMBERED_RUNS
    return vocabulary


def _number(name: str) -> int:
    return crc32(name.encode()) >> 32 - _LAYER_SHIFT


@njit(cache=True, nogil=True)
def _hash(
    symbols: np.ndarray, bounds: np.ndarray, depth: int, plan: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    sizes = bounds[:, 1] - bounds[:, 0]
    layers = np.empty((depth, sizes.max() if len(sizes) else 0), np.uint32)
    hashes = np.empty(layers.shape[1], np.uint32)
    columns = np.empty(sizes.sum() * np.bincount(plan[:, 0]).max() + 1, np.int32)
    row_edges = np.zeros(len(bounds) + 1, np.int32)
    seen = np.zeros(1 << BITS, np.uint8)
    filled = 0
    for row in range(len(bounds)):
        lengths = np.zeros(len(layers), np.int64)
        for symbol in symbols[bounds[row, 0] : bounds[row, 1]]:
            layer = symbol >> _LAYER_SHIFT
            layers[layer, lengths[layer]] = symbol
            lengths[layer] += 1
        for layer, length, step, salt in plan:
            count = max(0, lengths[layer] - (length - 1) * step)
            hashes[:count] = salt
            for place in range(length):
                units = layers[layer, place * step :]
                for i in range(count):
                    hashes[i] = (hashes[i] ^ hashes[i] >> 15 ^ units[i]) * np.uint32(0x9E3779B1)
            for i in range(count):
                # Write first and keep it only if new: a branch here would be mispredicted all the time.
                column = hashes[i] >> 32 - BITS
                columns[filled] = column
                filled += 1 - seen[column]
                seen[column] = 1
        for column in columns[row_edges[row] : filled]:
            seen[column] = 0
        row_edges[row + 1] = filled
    return columns[:filled], row_edges
