"""A thesis model for every task, which serves wherever the default detector does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from classifier.detector import Detector
from classifier.evidence import Evidence, find_evidence
from classifier.examples import Examples
from classifier.normalizer.pipeline import normalize_if
from classifier.sentences import sentence_spans
from classifier.starter import combine, faded_weights, training_weights
from classifier.tasks import TASKS, UNKNOWN
from classifier.thesis.calibrated import Calibrated
from classifier.thesis.features.corpus import Corpus
from classifier.thesis.features.extractor import PARTS as EXTRACTOR_PARTS
from classifier.thesis.features.resources import Resources
from classifier.thesis.memory import Memory
from classifier.thesis.model import Constant, Model, Sieve
from classifier.thesis.settings import Settings
from classifier.thesis.space import Choice
from classifier.thesis.svm import Kernel, Svm
from classifier.thesis.training import Task

PARTS = (Calibrated, Model, Sieve, Constant, Svm, Kernel, Memory, *EXTRACTOR_PARTS)


class ThesisDetector(Detector):
    """It has no deep stage, and keeps the default fast stage only as active learning's committee."""

    STORED = ("models_", *Detector.STORED)

    def __init__(self, settings: Settings, choice: Choice, resources: Resources | None = None) -> None:
        super().__init__(settings.language)
        self.settings, self.choice, self.resources = settings, choice, resources

    def fit(
        self,
        examples: Examples,
        starter: Examples | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> Self:
        examples = replace(examples, readings=None)
        super().fit(examples, starter)
        posts = combine([examples] if starter is None else [examples, starter])
        assert posts.groups is not None
        corpus = Corpus.of(
            posts.texts, self.language, self.resources, posts.spans, normalize_if(self.settings.normalizes)
        )
        rows = np.arange(len(posts.texts))
        own, luck = rows < len(examples.texts), np.random.default_rng(self.settings.seed).random(len(rows))

        self.models_: dict[str, Calibrated] = {}
        held_out = []
        for name, truth in zip(TASKS, posts.labels.T, strict=True):
            # The memory-based learner knows no weights, so a post's weight is its chance of being taught.
            taught = np.where(luck < training_weights(truth, own), truth, UNKNOWN)
            task = Task(corpus, taught, posts.groups, posts.labels[:, 0], self._settings_for(name))
            self.models_[name], scores = Calibrated.fit(
                task, rows, self.choice, truth, faded_weights(truth, own)
            )
            held_out.append({"fast": scores})
            if progress:
                progress(len(held_out) / len(TASKS))
        self._choose_thresholds(posts.labels, own, held_out)
        return self

    def explain(self, text: str, task: str, reading: bytes | None = None) -> Evidence:
        post, spans = self._read([text]), sentence_spans(text)
        models = [self.models_[name] for name in TASKS[TASKS.index(task) :]]
        decisive = max(models, key=lambda model: model.predict_proba(post)[0])

        def margins_of(texts: Sequence[str]) -> np.ndarray:
            return decisive.margins(self._read(texts))

        return find_evidence(text, spans, margins_of([text[start:end] for start, end in spans]), margins_of)

    def _probabilities(self, texts: Sequence[str], readings: Sequence[bytes] | None) -> list[np.ndarray]:
        corpus = self._read(texts)
        return [self.models_[task].predict_proba(corpus) for task in TASKS]

    def _read(self, texts: Sequence[str]) -> Corpus:
        extractor = self.models_[TASKS[0]].model.extractor
        return extractor.read(texts, normalize_if(extractor.normalized))

    def _settings_for(self, task: str) -> Settings:
        """Nobody tells a model in use which posts are relevant, and relevance itself has no first step."""
        cascade = "predicted" if self.settings.cascade == "gold" else self.settings.cascade
        return replace(self.settings, cascade="direct" if task == TASKS[0] else cascade)
