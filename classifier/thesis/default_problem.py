"""The default recipe's fast stage as a problem."""

import numpy as np

from classifier.background import background
from classifier.ensemble import Ensemble, pool
from classifier.lessons import Labels
from classifier.metrics import threshold_for_f_beta
from classifier.ngrams import GROUPS
from classifier.passages import Passages
from classifier.tasks import UNKNOWN
from classifier.thesis.posts import Posts
from classifier.thesis.problem import Problem
from classifier.thesis.settings import Settings
from classifier.thesis.space import Choice, Space
from classifier.tuning import UNTUNED, Tuning

_FACTORS = (1, 1 / 8, 1 / 4, 1 / 2, 2, 4, 8)


def tuning_of(choice: Choice) -> Tuning:
    values = choice["hyperparameters"]
    groups = tuple(name for name in GROUPS if choice["features"].get(name) == "1")
    return Tuning(
        groups or ("W1",),  # the learner cannot do without
        {
            learner: {name: values[f"{learner} {name}"] for name in own}
            for learner, own in UNTUNED.options.items()
        },
    )


class DefaultProblem(Problem):
    def __init__(self, posts: Posts, settings: Settings) -> None:
        super().__init__(posts, settings)
        hyperparameters = {
            f"{learner} {name}": [value * factor for factor in _FACTORS]
            for learner, own in UNTUNED.options.items()
            for name, value in own.items()
        }
        unused = [name for name in GROUPS if name not in UNTUNED.wording]
        self.space = Space.of(settings, dict.fromkeys(GROUPS, 1), hyperparameters, unused)

    def cross_validate(self, choice: Choice, *, exact: bool) -> np.ndarray:
        """This recipe flags from a threshold, not from 0. Each fold takes its own from the other folds."""
        tuning = tuning_of(choice)
        margins = self._out_of_fold(self._passages(tuning), tuning)
        thresholds = np.zeros(len(margins))
        for fold in np.unique(self.folds):
            thresholds[self.folds == fold] = self._threshold(margins, self.folds != fold)
        return margins - thresholds

    def refit(self, choice: Choice) -> tuple[np.ndarray, int]:
        tuning = tuning_of(choice)
        passages = self._passages(tuning)
        threshold = self._threshold(self._out_of_fold(passages, tuning), np.ones(len(self.seen), bool))
        features = sum(len(np.unique(view.indices)) for view in passages.take(self.seen).views.values())
        return self._margins(passages, tuning, self.seen, self.held_out) - threshold, features

    def _passages(self, tuning: Tuning) -> Passages:
        return Passages.of(self.posts.texts, self.settings.language, wording=tuning.wording)

    def _out_of_fold(self, passages: Passages, tuning: Tuning) -> np.ndarray:
        margins = np.zeros(len(self.seen))
        for tested in (self.folds == fold for fold in np.unique(self.folds)):
            margins[tested] = self._margins(passages, tuning, self.seen[~tested], self.seen[tested])
        return margins

    def _margins(self, passages: Passages, tuning: Tuning, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        truth = np.full(len(self.posts.truth), UNKNOWN)
        truth[train] = self.posts.truth[train]
        labels = Labels(truth, background=background(self.settings.language, tuple(tuning.wording)))
        tested = passages.take(test)
        return pool(Ensemble.fit(passages, labels, tuning).passage_margins(tested), tested)

    def _threshold(self, margins: np.ndarray, among: np.ndarray) -> float:
        return threshold_for_f_beta(self.posts.truth[self.seen][among], margins[among], self.settings.beta)
