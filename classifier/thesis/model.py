"""A fitted thesis model for one task, as data."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from classifier.thesis.features.corpus import Corpus
from classifier.thesis.features.extractor import Extractor
from classifier.thesis.memory import Memory
from classifier.thesis.svm import Svm


@dataclass(frozen=True)
class Constant:
    """What is left to learn from one class, or from no features."""

    margin: float

    def margins(self, matrix: csr_array) -> np.ndarray:
        return np.full(matrix.shape[0], self.margin)


@dataclass(frozen=True)
class Model:
    extractor: Extractor
    learner: Svm | Memory | Constant
    sieve: "Sieve | None" = None

    def margins(self, corpus: Corpus, rows: np.ndarray | None = None) -> np.ndarray:
        """Above 0 for a post that it takes for positive."""
        margins = self.learner.margins(self.extractor.transform(corpus, rows))
        return np.minimum(margins, self.sieve.margins(corpus, rows)) if self.sieve else margins


@dataclass(frozen=True)
class Sieve:
    """The first step of a cascade."""

    relevance: Model
    threshold: float

    def margins(self, corpus: Corpus, rows: np.ndarray | None = None) -> np.ndarray:
        """Above 0 for a post that passes. A cascade's margin is the lesser of its two steps'."""
        return self.relevance.margins(corpus, rows) - self.threshold
