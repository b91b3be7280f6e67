"""A study's experiments side by side."""

from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from classifier.thesis.grid import SELECTIONS
from learning.experiments.models import Experiment, Study
from learning.experiments.wording import NAMES, described


def fitness_of(figures: dict[str, Any], beta: int) -> float:
    precision, recall = (figures[name]["value"] or 0 for name in ("precision", "recall"))
    return (1 + beta**2) * precision * recall / ((beta**2 * precision + recall) or 1)


class Overview:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.experiments = list(study.experiments.all())
        self.measured = [experiment for experiment in self.experiments if experiment.report]
        self.is_under_way = any(experiment.is_under_way for experiment in self.experiments)
        self.is_stoppable = any(experiment.state in Experiment.STOPPABLE for experiment in self.experiments)

    @cached_property
    def best(self) -> Experiment | None:
        """By cross-validation: a choice by the held-out posts would spoil their figures."""

        def fitness(experiment: Experiment) -> float:
            assert experiment.report is not None
            return fitness_of(experiment.report["cross_validation"], experiment.settings.beta)

        return max(self.measured, key=fitness, default=None)

    @property
    def lead(self) -> Experiment:
        """The one to open first."""
        busy = (experiment for experiment in self.experiments if experiment.is_under_way)
        return self.best or next(busy, self.experiments[0])

    @property
    def summary(self) -> list[str]:
        words = described(self.lead.settings)
        shown = (
            ("learner", "cascade") if self.study.is_grid else ("learner", "search", "selection", "cascade")
        )
        return [self.study.get_task_display(), *(words[name] for name in shown if name in words)]

    @property
    def grid(self) -> list[tuple[str, list[Experiment]]]:
        labels = [_("No selection"), *(str(NAMES["selection"][name]) for name in SELECTIONS)]
        return [(label, self.experiments[2 * row : 2 * row + 2]) for row, label in enumerate(labels)]
