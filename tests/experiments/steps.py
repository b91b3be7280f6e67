from dataclasses import replace

from classifier.thesis.problems import build_problem
from classifier.thesis.settings import Settings
from learning.experiments.models import Experiment
from learning.experiments.studies import start_study
from learning.experiments.work.samples import read_samples
from learning.experiments.work.worker import Worker

SMALL = Settings(population=6, generations=3)


def start(task="severe", **changes):
    return start_study(task=task, settings=replace(SMALL, **changes)).experiments.get()


def fresh(experiment):
    return Experiment.objects.get(pk=experiment.pk)


def finished(experiment, **options):
    Worker(**options).work()
    return fresh(experiment)


def work_until(condition):
    Worker(is_wanted=lambda: not condition()).work()


def problem_of(experiment):
    return build_problem(read_samples(experiment.study)[1], experiment.settings)


def outcome(experiment):
    experiment = fresh(experiment)
    assert experiment.state == "done"
    return experiment.checkpoint["scores"], experiment.history, experiment.heat, experiment.report
