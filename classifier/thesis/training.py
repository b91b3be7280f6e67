"""Fits the thesis recipe on some rows of a corpus, and on nothing else."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from classifier.folds import assign_folds
from classifier.metrics import threshold_for_recall
from classifier.normalizer.pipeline import normalize_if
from classifier.tasks import UNKNOWN
from classifier.thesis.features.corpus import Corpus
from classifier.thesis.features.extractor import Extractor
from classifier.thesis.features.groups import GROUPS
from classifier.thesis.features.resources import Resources
from classifier.thesis.filters import filter_features
from classifier.thesis.memory import MemoryLearner
from classifier.thesis.model import Constant, Model, Sieve
from classifier.thesis.posts import Posts
from classifier.thesis.resampling import resample
from classifier.thesis.selection import Ranking
from classifier.thesis.settings import Settings
from classifier.thesis.space import HYPERPARAMETERS, Choice, Space
from classifier.thesis.svm import SvmLearner

_INNER_FOLDS = 3
_HIGH_RECALL = 0.99


@dataclass(frozen=True, eq=False)
class Task:
    """A corpus with a label for each post."""

    corpus: Corpus
    truth: np.ndarray  # 1, 0 or UNKNOWN
    groups: np.ndarray
    relevant: np.ndarray | None
    settings: Settings

    def __post_init__(self) -> None:
        if self.relevant is None and self.settings.cascade != "direct":
            raise ValueError("A cascade needs to know which posts are relevant.")

    @classmethod
    def of(cls, posts: Posts, settings: Settings, resources: Resources | None) -> Self:
        corpus = Corpus.of(
            posts.texts, settings.language, resources, posts.spans, normalize_if(settings.normalizes)
        )
        return cls(corpus, posts.truth, posts.together, posts.relevant, settings)

    def fit(self, rows: np.ndarray, choice: Choice) -> Model:
        return Training.of(self, rows).fit(choice)

    def out_of_fold(self, rows: np.ndarray, choice: Choice) -> np.ndarray:
        """The margin of each of these rows, by a model that was fitted on the others."""
        folds = assign_folds(self.truth[rows], self.groups[rows], _INNER_FOLDS, self.settings.seed)
        margins = np.zeros(len(rows))
        for fold in np.unique(folds):
            model = self.fit(rows[folds != fold], choice)
            margins[folds == fold] = model.margins(self.corpus, rows[folds == fold])
        return margins


@dataclass(frozen=True, eq=False)
class Training:
    """All that the candidates have in common on one set of training rows."""

    task: Task
    rows: np.ndarray  # that passed the cascade, resampled
    extractor: Extractor  # of the features that passed the filter
    ranking: Ranking
    sieve: Sieve | None

    @classmethod
    def of(cls, task: Task, rows: np.ndarray) -> Self:
        settings = task.settings
        relevant = task.truth if task.relevant is None else task.relevant
        extractor = Extractor.fit(task.corpus, rows, relevant[rows])
        sieve, passed = _sieve(task, rows)
        rows = rows[passed & (task.truth[rows] != UNKNOWN)]
        # The filter comes before resampling: a repeated post would make each of its words look telling.
        matrix = extractor.transform(task.corpus, rows)
        columns, scores = filter_features(matrix, extractor.binary, task.truth[rows], settings.filter)
        extractor = extractor.keep(columns)
        rows = resample(rows, task.truth, settings.resampling, settings.seed)
        return cls(task, rows, extractor, Ranking.of(GROUPS, extractor.groups, scores), sieve)

    def fit(self, choice: Choice) -> Model:
        settings, truth = self.task.settings, self.task.truth[self.rows]
        chosen = self.ranking.chosen(choice["features"], settings)
        extractor = self.extractor.keep(chosen)
        learner = constant_for(truth, chosen) or learner_for(settings, choice).fit(
            extractor.transform(self.task.corpus, self.rows), truth
        )
        return Model(extractor, learner, self.sieve)

    def ceilings(self, rows: np.ndarray) -> np.ndarray:
        """The highest margin that the first step of the cascade allows each of these new posts."""
        if self.task.settings.cascade == "gold":
            assert self.task.relevant is not None
            return np.where(self.task.relevant[rows] == 0, -1, np.inf)
        return self.sieve.margins(self.task.corpus, rows) if self.sieve else np.full(len(rows), np.inf)


def learner_for(settings: Settings, choice: Choice) -> SvmLearner | MemoryLearner:
    return (SvmLearner if settings.learner == "svm" else MemoryLearner)(**choice["hyperparameters"])


def constant_for(truth: np.ndarray, chosen: np.ndarray) -> Constant | None:
    if chosen.any() and truth.any() and not truth.all():
        return None
    return Constant(1.0 if 2 * np.count_nonzero(truth) > len(truth) else -1.0)


def plain_choice(settings: Settings) -> Choice:
    """Every feature that passes the filter, and the learner's usual hyperparameters."""
    space = Space.of(settings, dict.fromkeys(GROUPS, 1), HYPERPARAMETERS[settings.learner])
    return space.choice(space.plain)


def _sieve(task: Task, rows: np.ndarray) -> tuple[Sieve | None, np.ndarray]:
    """The relevance model, and the rows to learn from: the positives, and what it would pass if new."""
    if task.relevant is None or task.settings.cascade == "direct":
        return None, np.ones(len(rows), bool)
    if task.settings.cascade == "gold":
        return None, task.relevant[rows] != 0
    settings = replace(task.settings, cascade="direct", learner="svm", search="none")
    relevance, choice = replace(task, truth=task.relevant, settings=settings), plain_choice(settings)
    margins, threshold = relevance.out_of_fold(rows, choice), 0.0
    if task.settings.cascade == "high-recall" and (task.truth[rows] == 1).any():
        threshold = min(threshold, threshold_for_recall(task.truth[rows], margins, _HIGH_RECALL) - 1e-9)
    return Sieve(relevance.fit(rows, choice), threshold), (margins > threshold) | (task.truth[rows] == 1)
