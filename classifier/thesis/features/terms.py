"""Finds terms among the content-word lemmas of posts."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from classifier.layers import clean
from classifier.thesis.features.groups import TERM_GROUPS
from classifier.thesis.features.keyed import Keyed, group_keys
from classifier.thesis.features.tokens import Tokens, lemma_key
from classifier.thesis.features.words import CONTENT, part_of_speech

WINDOW = 5  # content words
_NONE = np.zeros(0, int)

Term = list[int]  # the keys of its lemmas


def as_term(phrase: str, language: str) -> Term:
    return [lemma_key(word, language) for word in clean(phrase) if part_of_speech(word, language) in CONTENT]


def as_terms(phrases: Sequence[str], language: str) -> list[Term]:
    """The distinct ones that a post could hold."""
    distinct = dict.fromkeys(tuple(as_term(phrase, language)) for phrase in phrases)
    return [list(term) for term in distinct if term]


def term_keys(count: int) -> np.ndarray:
    return np.concatenate([group_keys(group, np.arange(count)) for group in TERM_GROUPS])


class TermIndex:
    def __init__(self, tokens: Tokens) -> None:
        places = np.flatnonzero(tokens.is_content[tokens.stream])
        lemmas, texts = tokens.lemma_keys[tokens.stream[places]], tokens.texts_at(places)
        order = np.argsort(lemmas, kind="stable")
        self._count = len(tokens.edges) - 1
        self._lemmas = lemmas[order]
        # A text's number above a word's place, so that no window reaches into the next text.
        self._places = texts[order] << 32 | order

    def matches(self, terms: Sequence[Term]) -> Keyed:
        """A row for each text, and a column for each term in each of the three groups."""
        found = [self._texts_with(term) for term in terms]
        columns = [np.unique(texts[kind]) for kind in range(len(TERM_GROUPS)) for texts in found]
        rows = np.concatenate([_NONE, *columns]).astype(np.int32)
        edges = np.cumsum([0, *map(len, columns)], dtype=np.int32)
        by_term = csr_array((np.ones(len(rows), bool), rows, edges), (len(columns), self._count))
        return Keyed(term_keys(len(terms)), by_term.T.tocsr())

    def _texts_with(self, term: Term) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Where it stands in order and unbroken; within a window; anywhere."""
        words = [self._places_of(lemma) for lemma in term]
        if not all(map(len, words)):  # most terms, when a few posts are scored
            return _NONE, _NONE, _NONE
        exact, local, anywhere = words[0], np.concatenate(words), words[0] >> 32 << 32
        for offset, (lemma, places) in enumerate(zip(term, words, strict=True)):
            exact = exact[_between(places, exact + offset, 1) > 0]
            local = local[_between(places, local, max(WINDOW, len(term))) >= term.count(lemma)]
            anywhere = anywhere[_between(places, anywhere, 1 << 32) >= term.count(lemma)]
        return exact >> 32, local >> 32, anywhere >> 32

    def _places_of(self, lemma: int) -> np.ndarray:
        start, end = np.searchsorted(self._lemmas, np.array([lemma, lemma + 1], np.uint64))
        return self._places[start:end]


def _between(places: np.ndarray, starts: np.ndarray, width: int) -> np.ndarray:
    return np.searchsorted(places, starts + width) - np.searchsorted(places, starts)
