"""What the features learn from texts about suicide."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from classifier.thesis.features.termhood import best_terms
from classifier.thesis.features.terms import Term, as_terms
from classifier.thesis.features.tokens import Tokens
from classifier.thesis.features.topics import FineTopics, Lsa


@dataclass(frozen=True, repr=False, eq=False)
class Background:
    terms: list[Term]
    lsa: Lsa
    fine_topics: FineTopics

    @classmethod
    def fit(
        cls,
        tokens: Tokens,
        rows: np.ndarray,
        transcripts: np.ndarray,
        names: list[list[str]],
        terms: list[Term],
    ) -> Self:
        """Without transcripts the whole background stands for them; without terms it gives its own."""
        return cls(
            terms or as_terms([term.phrase for term in best_terms(tokens, rows, names)], tokens.language),
            Lsa.fit(tokens, rows, transcripts if len(transcripts) else rows),
            FineTopics.fit(tokens, rows),
        )

    def measures(self, tokens: Tokens, rows: np.ndarray) -> dict[str, np.ndarray]:
        return self.lsa.measures(tokens, rows) | self.fine_topics.measures(tokens, rows)
