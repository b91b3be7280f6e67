"""The model that scores posts: a fast stage on n-grams, and a deep stage that adds the encoder."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from classifier.ensemble import Ensemble, blend, margins_of, stages_of
from classifier.examples import Examples, TooFewExamples
from classifier.folds import twin_groups
from classifier.metrics import threshold_for_recall
from classifier.passages import Passages
from classifier.sentences import Span
from classifier.tasks import TASKS

__all__ = ["Detector", "Evidence", "TooFewExamples"]

_RECALLS = np.linspace(0, 1, 101)
_POSTS_AT_ONCE = 256


@dataclass(frozen=True)
class Evidence:
    sentences: list[Span]
    words: list[Span]


class Detector:
    def __init__(self, language: str = "nl") -> None:
        self.language = language

    def fit(
        self,
        examples: Examples,
        starter: Examples | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> Self:
        parts = [examples] if starter is None else [examples, starter]
        texts = [text for part in parts for text in part.texts]
        labels = np.concatenate([part.labels.reshape(-1, len(TASKS)) for part in parts])
        deep = all(part.readings is not None for part in parts)
        readings = [reading for part in parts for reading in part.readings or []] if deep and texts else None
        own = np.arange(len(texts)) < len(examples.texts)
        groups = twin_groups(texts)
        if examples.groups is not None:
            groups[own] = len(texts) + np.unique(examples.groups, return_inverse=True)[1]
        passages = Passages.of(texts, self.language, readings)

        self.ensembles_: dict[str, Ensemble] = {}
        held_out, weights = [], []
        for task, truth in zip(TASKS, labels.T, strict=True):
            evidence = min(np.sum(truth[own] == 0), np.sum(truth[own] == 1))
            weights.append(np.where(own, 1, 100 / (100 + evidence)))
            self.ensembles_[task], probabilities = Ensemble.fit(passages, truth, groups, weights[-1])
            held_out.append(probabilities)
            if progress:
                progress(len(held_out) / len(TASKS))
        stages = {stage: _ordered(np.column_stack([p[stage] for p in held_out])) for stage in held_out[0]}
        self.out_of_fold_ = {stage: scores[own] for stage, scores in stages.items()}
        self.thresholds_ = {
            stage: np.array(
                [
                    [threshold_for_recall(truth, column, recall, weight) for recall in _RECALLS]
                    for truth, column, weight in zip(labels.T, scores.T, weights, strict=True)
                ]
            )
            for stage, scores in stages.items()
        }
        if self.is_deep:
            self.thresholds_["early"] = np.maximum(self.thresholds_["fast"], 0.9)
        return self

    @property
    def is_deep(self) -> bool:
        return "deep" in self.thresholds_

    def threshold_at(self, stage: str, task: str, recall: float) -> float:
        return float(self.thresholds_[stage][TASKS.index(task), np.searchsorted(_RECALLS, recall - 1e-9)])

    def passages(self, texts: Sequence[str], readings: Sequence[bytes] | None) -> Passages:
        return Passages.of(texts, self.language, readings if self.is_deep else None)

    def predict_proba(self, texts: Sequence[str], readings: Sequence[bytes] | None = None) -> np.ndarray:
        scores = np.empty((len(texts), len(TASKS)))
        for start in range(0, len(texts), _POSTS_AT_ONCE):
            batch = slice(start, start + _POSTS_AT_ONCE)
            passages = self.passages(texts[batch], None if readings is None else readings[batch])
            scores[batch] = np.column_stack([self.ensembles_[task].predict_proba(passages) for task in TASKS])
        return _ordered(scores)

    def explain(self, text: str, task: str, reading: bytes | None = None) -> Evidence:
        learners = self.ensembles_[task].learners
        passages = self.passages([text], None if reading is None else [reading])
        margins = margins_of(learners, passages)
        first = int(len(passages.spans) > 1)
        start, end = map(int, passages.spans[first + blend(margins, stages_of(margins)[-1])[first:].argmax()])
        words = [match.span() for match in re.compile(r"\S+").finditer(text, start, end)]
        without = Passages.of(
            [text[start:end], *(text[start:a] + text[b:end] for a, b in words)], self.language
        )
        left = blend(margins_of(learners, without), "fast")[without.wholes]
        return Evidence([(start, end)], [words[i] for i in np.argsort(left[1:])[:4] if left[i + 1] < left[0]])


def _ordered(scores: np.ndarray) -> np.ndarray:
    """Raises each task's probability to that of the narrower tasks."""
    return np.maximum.accumulate(scores[:, ::-1], axis=1)[:, ::-1]
