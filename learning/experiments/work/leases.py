"""Who does what. Any step may be done twice, and only the first result is stored."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread
from typing import Any, TypeVar

from django.db import OperationalError, connection, transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from annotation.work.leases import claim
from learning.experiments.models import Candidate, Errand, Experiment, Failure, Work

LEASE = timedelta(seconds=45)
ATTEMPTS = 5

Row = TypeVar("Row", bound=Work)


class Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def with_work() -> QuerySet[Any]:
    """The experiments that have work left: `is_held` by a worker, or `is_asked_for` by an admin who waits."""
    now = timezone.now()
    errands = Errand.objects.filter(experiment=OuterRef("pk"))
    candidates = Candidate.objects.filter(experiment=OuterRef("pk"), fitness=None)
    return Experiment.objects.filter(Exists(errands) | Exists(candidates)).annotate(
        is_held=Exists(errands.filter(leased_until__gt=now))
        | Exists(candidates.filter(leased_until__gt=now)),
        is_asked_for=Exists(errands.filter(kind__in=Errand.ASKED_FOR, leased_until__lt=now)),
    )


@contextmanager
def taking(rows: QuerySet[Row]) -> Iterator[Row | None]:
    """Holds the first free row for as long as this process lives, so a lease can be short and work long."""
    keys = claim(rows.order_by("pk"), count=1, duration=LEASE, attempts=F("attempts") + 1)
    taken = rows.filter(pk__in=keys)
    row, finished = taken.first(), Event()

    def renew() -> None:
        while not finished.wait(LEASE.total_seconds() / 4):
            with closing(connection), suppress(OperationalError):  # at worst, the step is done twice
                taken.update(leased_until=timezone.now() + LEASE)

    if row:
        Thread(target=renew, daemon=True).start()
    try:
        yield row
    finally:
        finished.set()


def check_attempts(row: Work) -> None:
    """Work that keeps killing its worker must not come back for ever."""
    if row.attempts > ATTEMPTS:
        raise Failed(Failure.KILLED)


@contextmanager
def locking(key: int) -> Iterator[QuerySet[Experiment]]:
    """A transaction in which nobody else changes this experiment."""
    experiment = Experiment.objects.filter(pk=key)
    with transaction.atomic():
        list(experiment.select_for_update().values("pk"))
        yield experiment


def finish(errand: Errand) -> bool:
    """False if it was cancelled meanwhile, or another worker was first."""
    return bool(Errand.objects.filter(pk=errand.pk).delete()[0])
