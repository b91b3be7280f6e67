"""The features that some training posts give, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, hstack

from classifier.thesis.features.background import Background
from classifier.thesis.features.corpus import Corpus, Normalize
from classifier.thesis.features.groups import BINARY_GROUPS, GROUPS, TERM_GROUPS
from classifier.thesis.features.keyed import GROUP_SHIFT, Keyed, group_keys
from classifier.thesis.features.resources import Resources
from classifier.thesis.features.terms import term_keys
from classifier.thesis.features.topics import FineTopics, Lsa
from classifier.thesis.features.weighting import Weighting

_DENSE_GROUPS = GROUPS[len(BINARY_GROUPS) : GROUPS.index("TFIDF")]
# Where the columns of terms, of dense measures and of tf-idf begin; the n-grams come first.
_STARTS = [GROUPS.index(name) for name in (TERM_GROUPS[0], _DENSE_GROUPS[0], "TFIDF")]


@dataclass(frozen=True, repr=False, eq=False)
class Extractor:
    language: str
    normalized: bool
    lexicon: list[tuple[str, float]]  # the uploaded one
    background: Background
    lows: np.ndarray  # of every dense measure in training
    highs: np.ndarray
    tfidf: Weighting
    tfidf_highs: np.ndarray
    keys: np.ndarray  # of the columns

    @classmethod
    def fit(
        cls, corpus: Corpus, rows: ArrayLike, relevant: ArrayLike, groups: Sequence[str] = GROUPS
    ) -> Self:
        """Learns from these rows alone. `relevant` is 1 for those of them that are about suicide."""
        rows = np.asarray(rows, int)
        background = corpus.background(rows[np.asarray(relevant) == 1])
        dense_keys, dense = _dense(corpus, background, rows)
        tfidf = Weighting.fit(corpus.tokens.text_lemmas, rows)
        keys = [
            corpus.ngrams.keys[corpus.ngrams.frequencies(rows) > 0],
            term_keys(len(background.terms)),
            dense_keys,
            group_keys("TFIDF", tfidf.keys),
        ]
        whole = cls(
            corpus.language,
            corpus.normalized,
            list(corpus.resources.lexicon),
            background,
            dense.min(axis=0),
            dense.max(axis=0),
            tfidf,
            tfidf.transform(corpus.tokens.text_lemmas, rows).max(axis=0).toarray().ravel(),
            np.concatenate(keys),
        )
        return whole.keep(np.isin(whole.groups, [GROUPS.index(name) for name in groups]))

    @property
    def groups(self) -> np.ndarray:
        """Each column's place in GROUPS."""
        return (self.keys >> GROUP_SHIFT).astype(np.uint8)

    @property
    def binary(self) -> np.ndarray:
        return self.groups < len(BINARY_GROUPS)

    def keep(self, columns: np.ndarray) -> Self:
        """With only these columns, in the order that they had."""
        kept = np.zeros(len(self.keys), bool)
        kept[columns] = True
        return replace(self, keys=self.keys[kept])

    def read(self, texts: Sequence[str], normalize: Normalize | None = None) -> Corpus:
        """New texts, for `transform`."""
        return Corpus.of(texts, self.language, Resources(lexicon=self.lexicon), normalize=normalize)

    def transform(self, corpus: Corpus, rows: ArrayLike | None = None) -> csr_array:
        """Values from 0 to 1; one beyond what training saw is cut off."""
        if (corpus.language, corpus.normalized) != (self.language, self.normalized):
            raise ValueError("The posts were read in another language or layer than the training posts.")
        rows = np.arange(len(corpus)) if rows is None else np.asarray(rows, int)
        ngrams, terms, dense, tfidf = np.split(self.keys, np.searchsorted(self.groups, _STARTS))
        blocks = [
            corpus.term_index.matches(self.background.terms).select(rows, terms),
            self._scaled_dense(corpus, rows).select(np.arange(len(rows)), dense),
            self._scaled_tfidf(corpus, rows).select(np.arange(len(rows)), tfidf),
        ]
        return corpus.ngrams.select(rows, ngrams, beside=hstack(blocks, format="csr"))

    def _scaled_dense(self, corpus: Corpus, rows: np.ndarray) -> Keyed:
        keys, values = _dense(corpus, self.background, rows)
        widths = np.where(self.highs > self.lows, self.highs - self.lows, np.inf)
        return Keyed(keys, csr_array(np.clip((values - self.lows) / widths, 0, 1)))

    def _scaled_tfidf(self, corpus: Corpus, rows: np.ndarray) -> Keyed:
        weights = self.tfidf.transform(corpus.tokens.text_lemmas, rows)
        weights.data = np.minimum(weights.data / self.tfidf_highs[weights.indices], 1)
        return Keyed(group_keys("TFIDF", self.tfidf.keys), weights)


def _dense(corpus: Corpus, background: Background, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    measures = {name: values[rows] for name, values in corpus.measures.items()}
    measures |= background.measures(corpus.tokens, rows)
    blocks = {name: np.column_stack([measures[name]]) for name in _DENSE_GROUPS}
    keys = [group_keys(name, np.arange(block.shape[1])) for name, block in blocks.items()]
    return np.concatenate(keys), np.hstack(list(blocks.values()), dtype=np.float32)


PARTS = (Extractor, Background, Lsa, FineTopics, Weighting)  # what a stored extractor is made of
