"""When the annotation queue is chosen anew."""

import json
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from annotation.models import Assignment, Draw, Import, QueueEntry
from annotation.queue import FIRST, RUNNING_LOW
from annotation.work.attempts import GivenUp, attempting
from learning.models import ModelVersion, Policy, Pulse, Score, Strategy

REST = timedelta(minutes=1)
PATIENCE_SECONDS = 600


class Basis(NamedTuple):
    """What the queue is chosen from. The pulse of the last refill keeps it, as JSON."""

    version: int
    strategy: str
    newest_score: int | None
    newest_assignment: int | None


def refill_if_due(version: ModelVersion) -> None:
    strategy = Strategy(Policy.current().strategy)
    basis = Basis(
        version=version.pk,
        strategy=strategy,
        newest_score=Score.objects.aggregate(newest=Max("pk"))["newest"],
        newest_assignment=Assignment.objects.aggregate(newest=Max("pk"))["newest"],
    )
    if Import.is_any_running() or not _is_due(basis):  # it would choose from half a file
        return
    from learning.ranking import refill  # loads the classifier

    # If it is given up, staff are told and volunteers get unranked posts.
    with suppress(GivenUp), attempting("ranking", seconds=PATIENCE_SECONDS):
        refill(version, strategy)
        Pulse.beat("queue", json.dumps(basis))


def _is_due(now: Basis) -> bool:
    last = Pulse.objects.filter(name="queue").first()
    if last is None:
        return True
    then = Basis(*json.loads(last.note))
    if now == then:
        return False
    if now.version != then.version or now.strategy != then.strategy or _is_running_low():
        return True
    return now.newest_score != then.newest_score and timezone.now() - last.at >= REST


def _is_running_low() -> bool:
    return QueueEntry.objects.filter(rank__gt=FIRST).exclude(draw=Draw.UNRANKED).count() <= RUNNING_LOW
