"""Stretches of whole days and months, in the centre's time zone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.utils import timezone


@dataclass(frozen=True)
class Period:
    first_day: date
    next_day: date  # the first that lies outside it

    @classmethod
    def day(cls, day: date) -> "Period":
        return cls(day, day + timedelta(days=1))

    @classmethod
    def month(cls, day: date) -> "Period":
        first = day.replace(day=1)
        return cls(first, (first + timedelta(days=31)).replace(day=1))

    @property
    def start(self) -> datetime:
        return timezone.make_aware(datetime.combine(self.first_day, time()))

    @property
    def end(self) -> datetime:
        return timezone.make_aware(datetime.combine(self.next_day, time()))

    @property
    def month_before(self) -> "Period":
        return self.month(self.first_day.replace(day=1) - timedelta(days=1))

    def covering(self, field: str) -> dict[str, datetime]:
        """The filter for rows whose field lies in this period."""
        return {f"{field}__gte": self.start, f"{field}__lt": self.end}


def last_days(count: int) -> list[Period]:
    return [Period.day(timezone.localdate() - timedelta(days=age)) for age in reversed(range(count))]


def last_months(count: int) -> list[Period]:
    months = [Period.month(timezone.localdate())]
    while len(months) < count:
        months.insert(0, months[0].month_before)
    return months
