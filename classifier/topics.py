"""What posts are about, as gensim's latent semantic indexing finds it in those posts themselves."""

from collections.abc import Sequence

import numpy as np
from gensim.corpora import Dictionary
from gensim.matutils import corpus2dense
from gensim.models import LsiModel, TfidfModel
from sklearn.preprocessing import normalize

from classifier.layers import clean, lemma

TOPICS = 50


def topic_vectors(texts: Sequence[str], language: str, seed: int = 0) -> np.ndarray:
    """A vector of length 1 for each post, or of length 0 if it has no telling word."""
    documents = [[lemma(word, language) for word in clean(text)] for text in texts]
    dictionary = Dictionary(documents)
    dictionary.filter_extremes(no_below=2, no_above=1)
    corpus = list(TfidfModel(dictionary=dictionary)[[dictionary.doc2bow(words) for words in documents]])
    if not any(corpus):
        return np.zeros((len(texts), TOPICS), np.float32)
    lsi = LsiModel(corpus, TOPICS, dictionary, power_iters=1, extra_samples=20, random_seed=seed)
    return normalize(corpus2dense(lsi[corpus], TOPICS, len(texts)).T)
