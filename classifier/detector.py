"""The model that scores posts: a fast stage on n-grams, and a deep stage that adds the encoder."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Self

import numpy as np

from classifier.ensemble import Ensemble
from classifier.evidence import Evidence, find_evidence
from classifier.examples import Examples, TooFewExamples
from classifier.lessons import Labels
from classifier.panel import Panel
from classifier.passages import Passages
from classifier.starter import combine, faded_weights, recall_weights, training_weights
from classifier.tasks import TASKS
from classifier.thresholds import RECALLS, early_thresholds, recall_thresholds
from classifier.tuning import UNTUNED, Tuning

__all__ = ["Detector", "Evidence", "TooFewExamples"]

_POSTS_AT_ONCE = 128


class Detector:
    STORED: tuple[str, ...] = ("language", "tuning", "ensembles_", "thresholds_")  # all that scoring needs

    def __init__(self, language: str = "nl", tuning: Tuning = UNTUNED) -> None:
        self.language, self.tuning = language, tuning

    def fit(
        self,
        examples: Examples,
        starter: Examples | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> Self:
        """Learns every task. The deep stage is fitted only if all examples come with readings."""
        from classifier.background import (
            background,
        )  # these two are slow to import, and scoring needs neither
        from classifier.calibration import fit_calibrated

        corpus = combine([examples] if starter is None else [examples, starter])
        assert corpus.groups is not None and corpus.spans is not None
        own = np.arange(len(corpus.texts)) < len(examples.texts)
        passages = Passages.of(corpus.texts, self.language, corpus.readings, self.tuning.wording).compact()
        groups, marked = corpus.groups, passages.covering(corpus.spans)
        harmless = background(self.language, tuple(self.tuning.wording))

        def fit_task(truth: np.ndarray) -> tuple[Ensemble, dict[str, np.ndarray]]:
            labels = Labels(truth, training_weights(truth, own), marked, harmless)
            return fit_calibrated(passages, labels, groups, faded_weights(truth, own), self.tuning)

        self.ensembles_: dict[str, Ensemble] = {}
        vars(self).pop("_panel", None)
        held_out = []
        # Only the deep stage's learners can work side by side, and each thread keeps memory of its own.
        with ThreadPoolExecutor(len(TASKS) if corpus.readings else 1) as threads:
            for task, fitted in zip(TASKS, threads.map(fit_task, corpus.labels.T), strict=True):
                self.ensembles_[task], probabilities = fitted
                held_out.append(probabilities)
                if progress:
                    progress(len(held_out) / len(TASKS))

        self._choose_thresholds(corpus.labels, own, held_out)
        return self

    def _choose_thresholds(
        self, labels: np.ndarray, own: np.ndarray, held_out: list[dict[str, np.ndarray]]
    ) -> None:
        """From each task's out-of-fold probabilities, by stage."""
        scores = {stage: _ordered([task[stage] for task in held_out]) for stage in held_out[0]}
        self.out_of_fold_ = {stage: scores[stage][own] for stage in scores}
        self.thresholds_ = {
            task: _thresholds(labels[:, i], {stage: scores[stage][:, i] for stage in scores}, own)
            for i, task in enumerate(TASKS)
        }

    @property
    def is_deep(self) -> bool:
        return "deep" in self.thresholds_[TASKS[0]]

    def threshold_at(self, stage: str, task: str, recall: float) -> float:
        """The score from which to flag, to find this share of the positives.

        The stage is "fast" or, in a deep model, "deep" or "early". The last is for fast scores of posts
        that the deep stage has yet to read: it flags only what that stage is all but sure to flag too.
        """
        if not 0 <= recall <= 1:
            raise ValueError("Recall is a share between 0 and 1.")
        return float(self.thresholds_[task][stage][np.searchsorted(RECALLS, recall - 1e-9)])

    def predict_proba(self, texts: Sequence[str], readings: Sequence[bytes] | None = None) -> np.ndarray:
        """A row a post and a column a task; by the fast stage alone if there are no readings."""
        scores = np.empty((len(texts), len(TASKS)))
        for start in range(0, len(texts), _POSTS_AT_ONCE):
            batch = slice(start, start + _POSTS_AT_ONCE)
            own_readings = None if readings is None else readings[batch]
            scores[batch] = _ordered(self._probabilities(texts[batch], own_readings))
        return scores

    def _probabilities(self, texts: Sequence[str], readings: Sequence[bytes] | None) -> list[np.ndarray]:
        passages = self.passages(texts, readings)
        margins = zip(TASKS, self._panel.margins(passages), strict=True)
        return [self.ensembles_[task].probabilities(own, passages) for task, own in margins]

    @cached_property
    def _panel(self) -> Panel:
        return Panel([self.ensembles_[task] for task in TASKS])

    def explain(self, text: str, task: str, reading: bytes | None = None) -> Evidence:
        passages = self.passages([text], None if reading is None else [reading])
        # A task's probability may be that of a narrower task, which is then the one to ask.
        ensembles = [self.ensembles_[name] for name in TASKS[TASKS.index(task) :]]
        decisive = max(ensembles, key=lambda ensemble: ensemble.predict_proba(passages)[0])

        def fast_margins(texts: Sequence[str]) -> np.ndarray:
            variants = self.passages(texts, None)
            return decisive.passage_margins(variants)[variants.wholes]

        rows = slice(int(len(passages.spans) > 1), None)
        spans = [(start, end) for start, end in passages.spans[rows].tolist()]
        return find_evidence(text, spans, decisive.passage_margins(passages)[rows], fast_margins)

    def passages(self, texts: Sequence[str], readings: Sequence[bytes] | None) -> Passages:
        return Passages.of(texts, self.language, readings if self.is_deep else None, self.tuning.wording)


def _ordered(columns: list[np.ndarray]) -> np.ndarray:
    """Raises each task's probability to that of the narrower tasks."""
    return np.maximum.accumulate(columns[::-1])[::-1].T


def _thresholds(truth: np.ndarray, scores: dict[str, np.ndarray], own: np.ndarray) -> dict[str, np.ndarray]:
    weights = recall_weights(truth, own)
    thresholds = {stage: recall_thresholds(truth, scores[stage], weights) for stage in scores}
    if "deep" in scores:
        early = early_thresholds(scores["fast"], scores["deep"], thresholds["deep"])
        thresholds["early"] = np.maximum(early, thresholds["fast"])
    return thresholds
