"""What posts are about, as gensim's latent semantic indexing finds it in those posts themselves."""

from collections.abc import Sequence

import numpy as np
from gensim.models import LsiModel
from scipy.sparse import csr_array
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
    words = dict.fromkeys(range(documents.shape[1]), "")
    lsi = LsiModel(num_topics=count, id2word=words, extra_samples=20, random_seed=0)
    lsi.add_documents(documents.T.tocsc().astype(float))
    return lsi.projection.u
