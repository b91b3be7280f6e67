"""What posts have in common with the background corpus: as a whole by LSA, and by finer topics."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.decomposition import NMF

from classifier.thesis.features.groups import LSA_SIZES
from classifier.thesis.features.tokens import Tokens
from classifier.thesis.features.weighting import Weighting
from classifier.topics import latent_topics

FINE_TOPICS = 40
_MOST_SENTENCES = 20_000


@dataclass(frozen=True, repr=False, eq=False)
class Lsa:
    """One decomposition serves every size: the smaller ones are its strongest topics."""

    weighting: Weighting
    topics: np.ndarray  # (lemmas, the largest size); zeros past what the background could fill
    centres: list[np.ndarray]  # by size, the mean direction of the transcripts

    @classmethod
    def fit(cls, tokens: Tokens, background: np.ndarray, transcripts: np.ndarray) -> Self:
        weighting = Weighting.fit(tokens.text_lemmas, background)
        topics = np.zeros((len(weighting.keys), max(LSA_SIZES)), np.float32)
        if len(topics):
            found = latent_topics(weighting.transform(tokens.text_lemmas, background), max(LSA_SIZES))
            topics[:, : found.shape[1]] = found
        vectors = weighting.transform(tokens.text_lemmas, transcripts) @ topics
        return cls(weighting, topics, [_mean_direction(vectors[:, :size]) for size in LSA_SIZES])

    def measures(self, tokens: Tokens, rows: np.ndarray) -> dict[str, np.ndarray]:
        """A post's vector keeps its length, which says how much of the post the topics cover."""
        vectors = self.weighting.transform(tokens.text_lemmas, rows) @ self.topics
        measures = {}
        for size, centre in zip(LSA_SIZES, self.centres, strict=True):
            measures[f"LSA-{size}"], measures[f"LSA-{size}-avg"] = (
                vectors[:, :size],
                vectors[:, :size] @ centre,
            )
        return measures


def _mean_direction(vectors: np.ndarray) -> np.ndarray:
    directions = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return directions.sum(axis=0) / max(len(vectors), 1)


@dataclass(frozen=True, repr=False, eq=False)
class FineTopics:
    """Topics of sentences. A post has each as strongly as its strongest sentence, however long the rest."""

    weighting: Weighting
    topics: np.ndarray

    @classmethod
    def fit(cls, tokens: Tokens, background: np.ndarray) -> Self:
        sentences = np.random.default_rng(0).permutation(tokens.sentences_of(background))[:_MOST_SENTENCES]
        weighting = Weighting.fit(tokens.sentence_lemmas, sentences)
        topics = np.zeros((len(weighting.keys), FINE_TOPICS), np.float32)
        if count := min(FINE_TOPICS, len(topics), len(sentences)):
            weights = weighting.transform(tokens.sentence_lemmas, sentences)
            with np.errstate(invalid="ignore"):  # a perfect fit's error may round to below zero
                factors = NMF(count, init="random", max_iter=30, tol=0, random_state=0).fit(weights)
            topics[:, :count] = factors.components_.T
        return cls(weighting, topics)

    def measures(self, tokens: Tokens, rows: np.ndarray) -> dict[str, np.ndarray]:
        strengths = self.weighting.transform(tokens.sentence_lemmas, tokens.sentences_of(rows)) @ self.topics
        sizes = np.diff(tokens.first_sentences)[rows]
        return {"TOPICS": np.maximum.reduceat(strengths, np.cumsum(sizes) - sizes)}
