"""The clean layer of many texts, as numbers."""

import re
from array import array
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from classifier.layers import clean, lemma
from classifier.ranges import numbers_in_ranges
from classifier.sentences import sentence_spans
from classifier.thesis.features.keyed import Keyed
from classifier.thesis.features.words import CONTENT, part_of_speech

_LONG = 7
_ENDING = re.compile(r"en?$|([aeou])(?=\1[^aeiou]$)")  # or the doubled vowel of a form without one
_UNVOICED = str.maketrans("vz", "fs")
_EMOJI = re.compile("[\u2600-\u27bf\U0001f000-\U0001faff]")  # their names would pass for English words


def lemma_key(word: str, language: str) -> int:
    """Pattern leaves long Dutch words such as "depressieve" inflected, so their endings go here."""
    stem = lemma(word, language)
    if language == "nl" and len(stem) >= _LONG:
        stem = _ENDING.sub("", stem).translate(_UNVOICED)
    return crc32(stem.encode())


class Tokens:
    def __init__(self, texts: Sequence[str], language: str) -> None:
        numbers: dict[str, int] = {}

        @cache
        def numbered(run: str) -> bytes:
            words = clean(_EMOJI.sub(" ", run))
            return array("i", [numbers.setdefault(word, len(numbers)) for word in words]).tobytes()

        spans = [sentence_spans(text) for text in texts]
        sentences = [
            b"".join(map(numbered, text[start:end].split()))
            for text, its_spans in zip(texts, spans, strict=True)
            for start, end in its_spans
        ]
        self.language = language
        self.words = list(numbers)
        self.stream = np.frombuffer(b"".join(sentences), np.int32)  # each token's place in `words`
        self.sentence_edges = np.cumsum([0, *map(len, sentences)]) // self.stream.itemsize
        self.first_sentences = np.cumsum([0, *map(len, spans)])
        self.edges = self.sentence_edges[self.first_sentences]
        self.parts = self.by_word(part_of_speech, str)
        self.is_content = np.isin(self.parts, CONTENT)
        self.lemma_keys = self.by_word(lemma_key, np.uint64)

    def by_word(self, value: Callable[[str, str], Any], dtype: Any = float) -> np.ndarray:
        """A function of word and language, for each of `words`."""
        return np.array([value(word, self.language) for word in self.words], dtype)

    def texts_at(self, places: np.ndarray) -> np.ndarray:
        """The text that each place in the stream lies in."""
        return np.searchsorted(self.edges, places, "right") - 1

    def sentences_of(self, texts: np.ndarray) -> np.ndarray:
        return numbers_in_ranges(self.first_sentences[texts], self.first_sentences[texts + 1])

    def counts(self, last: int | None = None) -> csr_array:
        """How often each text has each word, in all or among its last tokens."""
        starts, ends = self.edges[:-1], self.edges[1:]
        if last:
            starts = np.maximum(starts, ends - last)
        return _bags(self.stream[numbers_in_ranges(starts, ends)], ends - starts, len(self.words))

    @cached_property
    def text_lemmas(self) -> Keyed:
        return self._lemmas(self.edges, self.parts != "other")

    @cached_property
    def sentence_lemmas(self) -> Keyed:
        return self._lemmas(self.sentence_edges, self.is_content)

    def _lemmas(self, edges: np.ndarray, counted: np.ndarray) -> Keyed:
        keys, columns = np.unique(self.lemma_keys, return_inverse=True)
        places = np.flatnonzero(counted[self.stream])
        sizes = np.diff(np.searchsorted(places, edges))
        return Keyed(keys, _bags(columns[self.stream[places]], sizes, len(keys)))


def _bags(columns: np.ndarray, sizes: np.ndarray, width: int) -> csr_array:
    rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    return csr_array((np.ones(len(rows), np.float32), (rows, columns.astype(np.int32))), (len(sizes), width))


def share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """Of counts; 0 of nothing."""
    return part / np.maximum(whole, 1)
