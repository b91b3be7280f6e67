"""Each task imports its own machinery, so that a worker holds only the libraries of its queue."""

from itertools import count

from celery import shared_task

from annotation.work.leases import claim
from learning import runs
from learning.models import ModelVersion, Pulse, Run


@shared_task
def score_posts() -> None:
    from learning.scoring import Scorer

    if version := ModelVersion.live():
        Scorer(version).stand_in_for_deep_stage()
    while version := ModelVersion.live():
        scorer = Scorer(version)
        has_worked = scorer.score_new() or scorer.rescore()
        Pulse.beat("scoring")
        if not has_worked:
            return


@shared_task
def read_posts() -> None:
    from learning.encoding import available_encoder
    from learning.scoring import Scorer

    for turn in count():
        encoder, version = available_encoder(), ModelVersion.live()
        if encoder is None or (version and version.encoder != encoder.name):
            return
        Pulse.beat("reading")
        # A third of the time goes to the oldest, so that no post waits for ever behind worrying ones.
        if version is None or not Scorer(version).read(encoder, oldest_first=turn % 3 == 2):
            return


@shared_task
def train_models() -> None:
    from learning.curves import compare_strategies
    from learning.training import train

    if runs.is_training_due():
        runs.request_run()
    while keys := claim(
        Run.objects.filter(state=Run.State.PENDING).order_by("pk"), count=1, duration=runs.LEASE
    ):
        run = Run.objects.get(pk=keys[0])
        with runs.finishing(run):
            if run.kind == Run.Kind.CURVES:
                run.result = compare_strategies(runs.Reporter(run))
            else:
                run.version = train(runs.Reporter(run))


@shared_task
def refill_queue() -> None:
    from learning.ranking import refill_if_due

    if version := ModelVersion.live():
        refill_if_due(version)
