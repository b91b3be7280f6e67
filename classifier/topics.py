"""What posts are about, as gensim's latent semantic indexing finds it in those posts themselves."""

from collections.abc import Sequence

import numpy as np
from gensim.models import LsiModel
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
    lsi = LsiModel(num_topics=TOPICS, id2word=dict(enumerate(shared)), extra_samples=20, random_seed=0)
    lsi.add_documents(documents.T.tocsc().astype(float))
    return normalize(documents @ lsi.projection.u).astype(np.float32)
