"""Turns annotations into what the classifier learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from annotation.scheme import Answers, Labels, Span
from classifier.examples import Examples
from classifier.tasks import TASKS, UNKNOWN


@dataclass
class Labelled:
    text: str
    labels: Labels
    answers: list[Answers] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)

    @property
    def details(self) -> frozenset[str]:
        return frozenset(
            f"{question}:{option}"
            for answers in self.answers
            for question in answers
            for option in answers[question]
        )

    @property
    def suicidal_ranges(self) -> list[tuple[int, int]]:
        return [(span["start"], span["end"]) for span in self.spans if span["kind"] == "suicidal"]


def as_examples(
    items: Sequence[Labelled], readings: list[bytes] | None = None, groups: Sequence[int] | None = None
) -> Examples:
    labels = [
        [UNKNOWN if item.labels[task] is None else item.labels[task] for task in TASKS] for item in items
    ]
    return Examples(
        texts=[item.text for item in items],
        labels=np.array(labels, dtype=np.int8).reshape(-1, len(TASKS)),
        groups=None if groups is None else np.array(groups),
        readings=readings,
        spans=[item.suicidal_ranges for item in items],
    )
