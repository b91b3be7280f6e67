"""Asking for long work, and following it."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from annotation.models import Annotation, Import
from annotation.work.doorbell import ring
from annotation.work.outages import is_outage
from annotation.work.watchdog import show_life
from learning.models import ModelVersion, Policy, Run

logger = logging.getLogger(__name__)
LEASE = timedelta(minutes=2)
PAUSE_AFTER_FAILURE = timedelta(minutes=5)


class RunFailed(Exception):
    def __init__(self, failure: Run.Failure) -> None:
        self.failure = failure


def request_run(*, kind: Run.Kind = Run.Kind.TRAINING, admin: User | None = None) -> Run:
    """Start a run, or return the one of this kind that is under way."""
    run, _ = Run.objects.get_or_create(kind=kind, state=Run.State.PENDING, defaults={"admin": admin})
    ring("learning.tasks.train_models")
    return run


def new_label_count() -> int:
    trained = (
        Run.objects.filter(kind=Run.Kind.TRAINING).exclude(failure=Run.Failure.ERROR).order_by("pk").last()
    )
    current = Annotation.objects.filter(is_current=True)
    return (current.filter(created_at__gt=trained.requested_at) if trained else current).count()


def is_training_due() -> bool:
    recent = Run.objects.filter(requested_at__gt=timezone.now() - PAUSE_AFTER_FAILURE)
    if recent.filter(failure=Run.Failure.ERROR).exists():
        return False
    if ModelVersion.live() is None:
        return True
    # A model of half an import's labels would be outdated before it is ready.
    return new_label_count() >= Policy.current().retrain_after and not Import.is_any_running()


class Reporter:
    """Writes a run's progress, which also renews its lease."""

    def __init__(self, run: Run, listener: Callable[[float], None] = lambda share: None) -> None:
        self.run = run
        self.listener = listener
        self.written_at = 0.0

    def step(self, step: Run.Step, start: float, end: float) -> Callable[[float], None]:
        def report(share: float) -> None:
            self.run.step, self.run.progress = step, start + share * (end - start)
            self.listener(self.run.progress)
            show_life()
            if share == 0 or time.monotonic() - self.written_at > 0.5:
                self.run.leased_until = timezone.now() + LEASE
                self.run.save(update_fields=["step", "progress", "leased_until"])
                self.written_at = time.monotonic()

        report(0)
        return report


def failure_of(job: Model, error: Exception) -> Run.Failure:
    """An outage is raised again: the job is sound, and goes on when its lease ends."""
    if is_outage(error):
        raise error
    if isinstance(error, RunFailed):
        return error.failure
    logger.exception("%s %d failed", type(job).__name__, job.pk)
    return Run.Failure.ERROR


@contextmanager
def finishing(run: Run) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        run.failure = failure_of(run, error)
    run.state, run.progress = Run.State.FAILED if run.failure else Run.State.DONE, 1
    run.save()
