from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class Line(models.TextChoices):
    FIRST = "first", _("First line")
    BACKUP = "backup", _("Backup")


class Shift(models.Model):
    """A weekly stretch on the clock of its time zone, so that it follows summer time."""

    person = models.ForeignKey(User, models.CASCADE)
    line = models.CharField(max_length=10, choices=Line, default=Line.FIRST)
    weekday = models.SmallIntegerField(choices=WEEKDAYS)
    starts = models.TimeField()
    ends = models.TimeField()
    zone = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["person", "line", "weekday", "starts", "ends", "zone"], name="no_duplicate_shifts"
            )
        ]

    @property
    def is_overnight(self) -> bool:
        return self.ends <= self.starts

    def _span_on(self, day: date) -> tuple[datetime, datetime]:
        zone = ZoneInfo(self.zone)
        start = datetime.combine(day, self.starts, zone)
        end = datetime.combine(day + timedelta(days=self.is_overnight), self.ends, zone)
        # Python compares times of one zone by the clock, which is wrong in the hour that comes twice.
        return start.astimezone(UTC), end.astimezone(UTC)

    def spans_around(self, moment: datetime) -> list[tuple[datetime, datetime]]:
        """The start and end of this shift on its latest day up to this moment, and a week later."""
        today = moment.astimezone(ZoneInfo(self.zone)).date()
        latest = today - timedelta(days=(today.weekday() - self.weekday) % 7)
        return [self._span_on(latest), self._span_on(latest + timedelta(weeks=1))]

    def covers(self, moment: datetime) -> bool:
        return any(start <= moment < end for start, end in self.spans_around(moment))
