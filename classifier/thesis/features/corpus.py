"""All that can be known of some posts without their labels, worked out once for every fold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from classifier.sentences import Span
from classifier.thesis.features.background import Background
from classifier.thesis.features.entities import names_in
from classifier.thesis.features.keyed import Keyed
from classifier.thesis.features.ngrams import keyed_ngrams
from classifier.thesis.features.polarity import emoticon_polarity, word_polarity
from classifier.thesis.features.resources import Resources
from classifier.thesis.features.style import name_counts, surface, wording
from classifier.thesis.features.terms import TermIndex, as_terms
from classifier.thesis.features.tokens import Tokens

Normalize = Callable[[Sequence[str]], Sequence[str]]


@dataclass(frozen=True, repr=False, eq=False)
class Corpus:
    language: str
    resources: Resources
    normalized: bool
    ngrams: Keyed
    measures: dict[str, np.ndarray]  # by group; the first rows are the posts
    tokens: Tokens  # of the posts, then of the uploaded background or else of the posts' marked spans
    names: list[list[str]]  # in each of those
    span_owners: np.ndarray  # the post that each span is from

    @classmethod
    def of(
        cls,
        texts: Sequence[str],
        language: str,
        resources: Resources | None = None,
        spans: Sequence[Sequence[Span]] | None = None,
        normalize: Normalize | None = None,
    ) -> Self:
        """With `normalize`, the clean layer is made of what that returns for the texts."""
        resources = (resources or Resources()).without(texts)
        uploaded = [*resources.transcripts, *resources.background]
        marked = [] if uploaded else [(row, span) for row, own in enumerate(spans or []) for span in own]
        documents = [*texts, *uploaded, *(texts[row][start:end] for row, (start, end) in marked)]
        wordings = normalize(documents) if normalize else documents
        ngrams = keyed_ngrams(texts, wordings[: len(texts)], language)  # first, as it needs the most room
        tokens = Tokens(wordings, language)
        names = [names_in(document, language) for document in documents]
        measures = word_polarity(tokens, resources.lexicon) | wording(tokens) | name_counts(names)
        return cls(
            language,
            resources,
            normalize is not None,
            ngrams,
            measures | surface(texts) | emoticon_polarity(texts),
            tokens,
            names,
            np.array([row for row, _ in marked], int),
        )

    def __len__(self) -> int:
        return self.ngrams.matrix.shape[0]

    @cached_property
    def term_index(self) -> TermIndex:
        return TermIndex(self.tokens)

    def background(self, relevant_rows: np.ndarray) -> Background:
        """From the uploaded corpus, else from these posts and their spans."""
        if self.resources.transcripts or self.resources.background:
            return self._uploaded_background
        spans = len(self) + np.flatnonzero(np.isin(self.span_owners, relevant_rows))
        return self._fit_background(np.concatenate([relevant_rows, spans]))

    @cached_property
    def _uploaded_background(self) -> Background:
        return self._fit_background(np.arange(len(self), len(self.names)))

    def _fit_background(self, rows: np.ndarray) -> Background:
        terms = as_terms(self.resources.terms, self.language)
        return Background.fit(self.tokens, rows, rows[: len(self.resources.transcripts)], self.names, terms)
