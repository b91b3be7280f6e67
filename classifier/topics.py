"""What posts are about, as gensim's latent semantic indexing finds it in those posts themselves."""

from collections.abc import Sequence

import numpy as np
from gensim.models.lsimodel import Projection
from scipy.sparse import csc_matrix, csr_array
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from classifier.ngrams import hash_ngrams

TOPICS = 50


def topic_vectors(texts: Sequence[str], language: str) -> np.ndarray:
    """A vector of length 1 for each post, or of length 0 if it shares no word with another."""
    lemmas = hash_ngrams(texts, language, ["LEM1"])
    shared = np.flatnonzero(lemmas.sum(axis=0) > 1)
    if not len(shared):
        return np.zeros((len(texts), 1), np.float32)
    documents = TfidfTransformer().fit_transform(lemmas[:, shared])
    return normalize(documents @ latent_topics(documents, TOPICS)).astype(np.float32)


def latent_topics(documents: csr_array, count: int) -> np.ndarray:
    """A column for each topic, the strongest first; fewer if the documents do not hold that many."""
    # LsiModel would drop the seed for a sparse matrix, and neither takes a sparse array.
    by_word = csc_matrix(documents.T, dtype=float)
    return Projection(by_word.shape[0], count, by_word, extra_dims=20, random_seed=0).u
