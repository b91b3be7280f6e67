"""What a search optimizes, whatever the recipe."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from classifier.keyword import keyword_scores
from classifier.metrics import decision_figures, f_beta
from classifier.thesis.posts import HELD_OUT, Posts
from classifier.thesis.settings import Settings
from classifier.thesis.space import Choice, Space


class Problem(ABC):
    """Built alike by every worker from the same posts. A margin above 0 stands for a positive."""

    space: Space

    def __init__(self, posts: Posts, settings: Settings) -> None:
        self.posts, self.settings = posts, settings
        folds = posts.split(settings.seed)
        self.seen, self.held_out = np.flatnonzero(folds != HELD_OUT), np.flatnonzero(folds == HELD_OUT)
        self.folds = folds[self.seen]

    @abstractmethod
    def cross_validate(self, choice: Choice, *, exact: bool) -> np.ndarray:
        """The margin of each post that the search sees, from the fold that tests it."""

    @abstractmethod
    def refit(self, choice: Choice) -> tuple[np.ndarray, int]:
        """The margins of the held-out posts, by a model fitted on all others; and its number of features."""

    def vectors(self, candidate: str) -> tuple[csr_array, np.ndarray, np.ndarray]:
        """Every post's vector as fitted on the posts that are not held out, its label, and whether it is."""
        raise ValueError("Only the thesis recipe has one vector for a post.")

    def score(self, candidate: str) -> float:
        margins = self.cross_validate(self.space.choice(candidate), exact=False)
        return f_beta(self.posts.truth[self.seen], margins > 0, self.settings.beta)

    def report(self, candidate: str) -> dict[str, Any]:
        choice = self.space.choice(candidate)
        held_out, feature_count = self.refit(choice)
        keywords = keyword_scores(self.posts.texts, self.settings.language)
        return {
            "winner": choice,
            "feature_count": feature_count,
            **self._figures(self.cross_validate(choice, exact=True), held_out),
            "baseline": self._figures(keywords[self.seen], keywords[self.held_out]),
        }

    def _figures(self, seen: np.ndarray, held_out: np.ndarray) -> dict[str, Any]:
        parts = {"cross_validation": (self.seen, seen), "held_out": (self.held_out, held_out)}
        return {
            name: decision_figures(self.posts.truth[rows], margins, margins > 0, self.posts.together[rows])
            for name, (rows, margins) in parts.items()
        }
