"""The thesis recipe as a problem: each fold's features are fitted and filtered once, for all candidates."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from classifier.thesis.features.resources import Resources
from classifier.thesis.posts import Posts
from classifier.thesis.problem import Problem
from classifier.thesis.selection import Ranking, strata_counts
from classifier.thesis.settings import Settings
from classifier.thesis.space import HYPERPARAMETERS, Choice, Space
from classifier.thesis.training import Task, Training, constant_for, learner_for
from classifier.thesis.vectors import Split, Vectors


@dataclass(frozen=True)
class Fold:
    """Its rows are places among the posts that the search sees."""

    vectors: Vectors
    ranking: Ranking
    train: np.ndarray
    test: np.ndarray
    ceilings: np.ndarray  # of the test rows, by the cascade

    @classmethod
    def of(cls, task: Task, seen: np.ndarray, tested: np.ndarray) -> Self:
        training = Training.of(task, seen[~tested])
        vectors = Vectors.of(training.extractor.transform(task.corpus, seen))
        train = np.searchsorted(seen, training.rows)
        return cls(vectors, training.ranking, train, np.flatnonzero(tested), training.ceilings(seen[tested]))


class ThesisProblem(Problem):
    def __init__(
        self, posts: Posts, settings: Settings, resources: Resources | None, progress: Callable[[float], None]
    ) -> None:
        super().__init__(posts, settings)
        self.task = Task.of(posts, settings, resources)
        self.parts: list[Fold] = []
        names = np.unique(self.folds)
        for name in names:
            progress((len(self.parts) + 1) / (len(names) + 1))
            self.parts.append(Fold.of(self.task, self.seen, self.folds == name))
        self.space = self.space_for(settings)

    def space_for(self, settings: Settings) -> Space:
        strata = strata_counts([fold.ranking for fold in self.parts], settings)
        return Space.of(settings, strata, HYPERPARAMETERS[settings.learner])

    def cross_validate(self, choice: Choice, *, exact: bool) -> np.ndarray:
        truth, margins = self.posts.truth[self.seen], np.zeros(len(self.seen))
        splits, ceilings = [], np.zeros(len(self.seen))
        for fold in self.parts:
            chosen = fold.ranking.chosen(choice["features"], self.settings)
            ceilings[fold.test] = fold.ceilings
            if constant := constant_for(truth[fold.train], chosen):
                margins[fold.test] = constant.margin
            else:
                splits.append(Split(fold.vectors.keep(chosen), fold.train, fold.test))
        results = learner_for(self.settings, choice).cross_validate(splits, truth, exact)
        for split, result in zip(splits, results, strict=True):
            margins[split.test] = result
        return np.minimum(margins, ceilings)

    def refit(self, choice: Choice) -> tuple[np.ndarray, int]:
        model = self._training.fit(choice)
        margins = model.learner.margins(model.extractor.transform(self.task.corpus, self.held_out))
        return np.minimum(margins, self._training.ceilings(self.held_out)), len(model.extractor.keys)

    def vectors(self, candidate: str) -> tuple[csr_array, np.ndarray, np.ndarray]:
        chosen = self._training.ranking.chosen(self.space.choice(candidate)["features"], self.settings)
        matrix = self._training.extractor.keep(chosen).transform(self.task.corpus)
        return matrix, self.posts.truth, np.isin(np.arange(matrix.shape[0]), self.held_out)

    @cached_property
    def _training(self) -> Training:
        return Training.of(self.task, self.seen)
