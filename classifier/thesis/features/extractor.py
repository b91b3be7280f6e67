"""The features that some training posts give, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from classifier.thesis.features.corpus import Corpus, Normalize
from classifier.thesis.features.groups import BINARY_GROUPS, GROUPS
from classifier.thesis.features.keyed import GROUP_SHIFT


@dataclass(frozen=True, repr=False, eq=False)
class Extractor:
    language: str
    normalized: bool
    keys: np.ndarray

    @classmethod
    def fit(
        cls, corpus: Corpus, rows: ArrayLike, relevant: ArrayLike, groups: Sequence[str] = GROUPS
    ) -> Self:
        keys = corpus.ngrams.keys[corpus.ngrams.frequencies(np.asarray(rows)) > 0]
        whole = cls(corpus.language, corpus.normalized, keys)
        return whole.keep(np.isin(whole.groups, [GROUPS.index(name) for name in groups]))

    @property
    def groups(self) -> np.ndarray:
        return (self.keys >> GROUP_SHIFT).astype(np.uint8)

    @property
    def binary(self) -> np.ndarray:
        return self.groups < len(BINARY_GROUPS)

    def keep(self, columns: np.ndarray) -> Self:
        return replace(self, keys=np.unique(self.keys[columns]))

    def read(self, texts: Sequence[str], normalize: Normalize | None = None) -> Corpus:
        return Corpus.of(texts, self.language, normalize=normalize)

    def transform(self, corpus: Corpus, rows: ArrayLike | None = None) -> csr_array:
        return corpus.ngrams.select(np.arange(len(corpus)) if rows is None else np.asarray(rows), self.keys)


PARTS = (Extractor,)
