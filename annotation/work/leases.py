from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import models, transaction
from django.utils import timezone

FREE = datetime(2000, 1, 1, tzinfo=UTC)


class Leased(models.Model):
    """A row that one worker or person holds for a while, and that returns if they vanish."""

    leased_until = models.DateTimeField(default=FREE, db_default=FREE)

    class Meta:
        abstract = True


def claim(rows: models.QuerySet[Any], *, count: int, duration: timedelta, **changes: Any) -> list[int]:
    """Lease the first free rows, and return their keys."""
    now = timezone.now()
    free = rows.filter(leased_until__lt=now)
    with transaction.atomic():
        locked = free.select_for_update(skip_locked=True, of=["self"])
        keys = list(locked.values_list("pk", flat=True)[:count])
        rows.model.objects.filter(pk__in=keys).update(leased_until=now + duration, **changes)
    return keys
