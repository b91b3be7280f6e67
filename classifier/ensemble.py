"""One task's learners, and how their margins on passages become a probability for a post."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from threading import Lock
from typing import Self

import numpy as np
from scipy.special import expit

from classifier.learners import MeaningLearner, NgramLearner
from classifier.lessons import Labels, Lessons
from classifier.passages import NGRAM_VIEWS, Passages
from classifier.tuning import UNTUNED, Tuning

LEARNERS: dict[str, Callable[..., NgramLearner | MeaningLearner]] = {
    "wording": NgramLearner.fit,
    "concepts": NgramLearner.fit,
    "meaning": MeaningLearner.fit,
}
# Each learner's share in a stage.
STAGES = {
    "fast": {"wording": 0.6, "concepts": 0.4},
    "deep": {"wording": 0.27, "concepts": 0.27, "meaning": 0.46},
}
UNCALIBRATED = (4.0, 0.0)

_BEST_SENTENCE_SHARE = 0.3
_DOUBT = 0.2  # what a lone sentence's margin loses for each e-fold of sentences around it...
_MOST_DOUBTED = 16  # ...up to this many, so that a clear line is found in a post of any length
# N-gram learners must take turns. A thread waits before it copies its rows, which take most of the memory.
_NGRAM_TURN = Lock()

Margins = dict[str, np.ndarray]  # by learner, of each passage


@dataclass(frozen=True)
class Ensemble:
    learners: dict[str, NgramLearner | MeaningLearner]
    calibrations: dict[str, tuple[float, float]]  # by stage: the slope and intercept of the log-odds

    @classmethod
    def fit(cls, passages: Passages, labels: Labels, tuning: Tuning = UNTUNED) -> Self:
        """Fits the learners; `calibration.fit_calibrated` also makes the probabilities true."""
        lessons = Lessons.of(passages, labels)
        learners = {}
        for name, view in passages.views.items():
            with _NGRAM_TURN if name in NGRAM_VIEWS else nullcontext():
                learners[name] = LEARNERS[name](*lessons.in_view(name, view), **tuning.options.get(name, {}))
        return cls(learners, dict.fromkeys(stages_for(passages), UNCALIBRATED))

    def margins(self, passages: Passages) -> Margins:
        return {name: self.learners[name].margins(view) for name, view in passages.views.items()}

    def passage_margins(self, passages: Passages) -> np.ndarray:
        return blend(self.margins(passages), stages_for(passages)[-1])

    def calibrate(self, post_margins: np.ndarray, stage: str) -> np.ndarray:
        slope, intercept = self.calibrations[stage]
        return expit(slope * post_margins.astype(float) + intercept)

    def predict_proba(self, passages: Passages) -> np.ndarray:
        return self.probabilities(self.margins(passages), passages)

    def probabilities(self, margins: Margins, passages: Passages) -> np.ndarray:
        """Each post's probability, by the deepest stage that the passages allow."""
        stage = stages_for(passages)[-1]
        return self.calibrate(pool(blend(margins, stage), passages), stage)


def stages_for(passages: Passages) -> list[str]:
    return [stage for stage, shares in STAGES.items() if shares.keys() <= passages.views.keys()]


def blend(margins: Margins, stage: str) -> np.ndarray:
    return np.sum([share * margins[name] for name, share in STAGES[stage].items()], axis=0)


def pool(margins: np.ndarray, passages: Passages) -> np.ndarray:
    """A post's margin: that of the whole, or of its most worrying sentence if that is clear by itself.

    Among many harmless sentences one will look worrying by chance, so the more there are, the clearer
    it must be.
    """
    sentences = np.maximum(np.diff(passages.edges) - 1, 1)
    alone = margins.copy()
    alone[passages.wholes[sentences > 1]] = -np.inf
    whole, best = margins[passages.wholes], np.maximum.reduceat(alone, passages.wholes)
    return np.maximum(
        whole + _BEST_SENTENCE_SHARE * (best - whole),
        best - _DOUBT * np.log(np.minimum(sentences, _MOST_DOUBTED)),
    )
