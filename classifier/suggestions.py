"""Learns the scheme's finer answers and its spans from annotations, to suggest them to the next reader."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression

from classifier.ngrams import hash_ngrams
from classifier.sentences import sentence_spans

GROUPS = ("W1", "W2", "WCH4")
FEWEST = 5  # examples with and without a tag, to learn it at all
SURE = 0.6

TaggedRange = tuple[str, int, int]


class Tagger:
    """Gives a text a probability for each tag that it has seen often enough."""

    def __init__(self, language: str = "nl") -> None:
        self.language = language

    def fit(self, texts: Sequence[str], tags: Sequence[frozenset[str]]) -> Self:
        ngrams = hash_ngrams(texts, self.language, GROUPS)
        self.columns_ = np.flatnonzero(ngrams.sum(axis=0) > 1)
        self.models_ = {}
        if len(self.columns_):
            self.scaler_ = TfidfTransformer().fit(ngrams[:, self.columns_])
            features = self._features(ngrams)
            for tag in sorted(frozenset().union(*tags)):
                truth = np.array([tag in given for given in tags])
                if FEWEST <= truth.sum() <= len(truth) - FEWEST:
                    self.models_[tag] = LogisticRegression(C=30, solver="liblinear", dual=True).fit(
                        features, truth
                    )
        return self

    def _features(self, ngrams: csr_array) -> csr_array:
        return self.scaler_.transform(ngrams[:, self.columns_])

    def predict_proba(self, texts: Sequence[str]) -> list[dict[str, float]]:
        if not (self.models_ and texts):
            return [{} for _ in texts]
        features = self._features(hash_ngrams(texts, self.language, GROUPS))
        chances = {tag: model.predict_proba(features)[:, 1] for tag, model in self.models_.items()}
        return [{tag: float(chances[tag][row]) for tag in chances} for row in range(len(texts))]


class SpanTagger:
    """Finds the sentences that readers would mark, and with which tag."""

    def __init__(self, language: str = "nl") -> None:
        self.language = language

    def fit(self, texts: Sequence[str], spans: Sequence[Sequence[TaggedRange]]) -> Self:
        sentences, tags = [], []
        for text, marked in zip(texts, spans, strict=True):
            for start, end in sentence_spans(text):
                sentences.append(text[start:end])
                tags.append(frozenset(tag for tag, first, last in marked if first < end and start < last))
        self.tagger_ = Tagger(self.language).fit(sentences, tags)
        return self

    def predict(self, text: str) -> list[TaggedRange]:
        """For each tag, its likeliest sentence, if that is likely enough."""
        ranges = sentence_spans(text)
        chances = self.tagger_.predict_proba([text[start:end] for start, end in ranges])
        best = {
            tag: max(range(len(ranges)), key=lambda row: chances[row][tag]) for tag in self.tagger_.models_
        }
        return [(tag, *ranges[row]) for tag, row in best.items() if chances[row][tag] >= SURE]
