"""A task imports its machinery once it has work, so that an idle worker stays small."""

from itertools import count

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from annotation.work.attempts import attempting
from annotation.work.leases import claim
from learning import runs
from learning.models import ModelVersion, Pulse, Run, Score, Stage
from learning.promotion import withdraw_version
from learning.refilling import refill_if_due

PATIENCE_SECONDS = 1800  # without any progress, before a run counts as hung


@shared_task
def score_posts() -> None:
    from learning.checkup import BrokenModel
    from learning.detectors import working_version
    from learning.scoring import Scorer, stand_in_for_deep_stage

    if version := working_version():
        stand_in_for_deep_stage(version)
    while version := working_version():
        scorer = Scorer(version)
        try:
            has_worked = scorer.score_new() or scorer.rescore()
        except BrokenModel:
            # A new starter would fail in the same way: then the installation is at fault.
            if version.is_starter:
                raise
            withdraw_version(version=version)
            continue
        Pulse.beat("scoring")
        if not has_worked:
            return


@shared_task
def read_posts() -> None:
    for turn in count():
        version = ModelVersion.live()
        if not (version.encoder if version else settings.ENCODER):
            return
        # Also those whose reading has just failed, or a broken stage would pass for an idle one.
        is_waiting = Score.objects.filter(
            stage=Stage.FAST, leased_until__lt=timezone.now() + Pulse.SILENCE
        ).exists()
        if version is None or not is_waiting:
            Pulse.beat("reading")
            return
        if not _read_batch(version, turn):
            return


def _read_batch(version: ModelVersion, turn: int) -> bool:
    from learning.encoding import available_encoder
    from learning.scoring import Scorer

    encoder = available_encoder()
    if encoder is None or version.encoder != encoder.name:
        return False
    # A third of the time goes to the oldest, so that no post waits for ever behind worrying ones.
    has_worked = Scorer(version).read(encoder, oldest_first=turn % 3 == 2)
    Pulse.beat("reading")
    return has_worked


@shared_task
def train_models() -> None:
    if runs.is_training_due():
        runs.request_run()
    while keys := claim(
        Run.objects.filter(state=Run.State.PENDING).order_by("pk"), count=1, duration=runs.LEASE
    ):
        from learning.curves import compare_strategies
        from learning.training import train

        run = Run.objects.get(pk=keys[0])
        with runs.finishing(run), attempting(run.kind, seconds=PATIENCE_SECONDS, harmless=(runs.RunFailed,)):
            if run.kind == Run.Kind.CURVES:
                run.result = compare_strategies(runs.Reporter(run))
            else:
                run.version = train(runs.Reporter(run))


@shared_task
def refill_queue() -> None:
    if version := ModelVersion.live():
        refill_if_due(version)
