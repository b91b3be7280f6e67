"""One experiment's posts and features, in a worker's memory."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Lock

from classifier.thesis.features.resources import Resources
from classifier.thesis.problems import Posts, Problem, build_problem
from classifier.thesis.search import Search
from learning.experiments.models import Experiment, Failure
from learning.experiments.work.leases import Failed, with_work
from learning.experiments.work.samples import check_complete, read_samples, set_down_labels
from learning.resources.current import current_resources


class Abandoned(Exception):
    """The experiment was stopped or removed, or other workers have finished it."""


@dataclass
class Bench:
    experiment: Experiment
    _building: Lock = field(default_factory=Lock)

    @property
    def has_work(self) -> bool:
        return with_work().filter(pk=self.experiment.pk).exists()

    @cached_property
    def resources(self) -> Resources:
        study, current = self.experiment.study, current_resources(self.experiment.settings.language)
        if study.post_count is None:
            set_down_labels(study=study, resources=current)
        return replace(current, terms=study.terms)

    @cached_property
    def samples(self) -> tuple[list[int], Posts]:
        fingerprint, study = self.resources.fingerprint, self.experiment.study
        if fingerprint != study.resources and self.experiment.settings.recipe == "thesis":
            raise Failed(Failure.CHANGED)
        return read_samples(study)

    @cached_property
    def _problem(self) -> Problem:
        problem = build_problem(self.samples[1], self.experiment.settings, self.resources, self._go_on)
        if (search := self.search()) and search.space != problem.space:
            raise Failed(Failure.CHANGED)  # by an upgrade, so that the stored genes mean something else
        return problem

    def problem(self) -> Problem:
        """Built once, but never used again after one of its posts has been erased."""
        with self._building:
            problem = self._problem
        check_complete(self.experiment.study)
        return problem

    def search(self) -> Search | None:
        """The checkpoint, told every fitness that has come in since."""
        scores = dict(self.experiment.candidates.exclude(fitness=None).values_list("genes", "fitness"))
        state = Experiment.objects.values_list("checkpoint", flat=True).get(pk=self.experiment.pk)
        if state is None:
            return None
        search = Search.from_json(state)
        search.tell({genes: fitness for genes, fitness in scores.items() if fitness is not None})
        return search

    def _go_on(self, share: float) -> None:
        if not self.has_work:
            raise Abandoned
