from datetime import UTC, datetime, time, timedelta
from unittest.mock import patch

import pytest

from triage.alerts.models import Shift
from triage.alerts.rota import gaps_this_week

SATURDAY, SUNDAY = 5, 6


def shift(weekday, starts, ends, zone="Europe/Brussels"):
    return Shift(weekday=weekday, starts=time.fromisoformat(starts), ends=time.fromisoformat(ends), zone=zone)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("weekly", "start", "hours"),
    [
        (shift(0, "09:00", "17:00"), "2026-01-05 08:00", 8),
        (shift(0, "09:00", "17:00"), "2026-07-06 07:00", 8),
        (shift(SUNDAY, "22:00", "06:00"), "2026-01-04 21:00", 8),
        (shift(SATURDAY, "22:00", "06:00"), "2026-03-28 21:00", 7),
        (shift(SATURDAY, "22:00", "06:00"), "2026-10-24 20:00", 9),
        (shift(0, "08:00", "08:00"), "2026-01-05 07:00", 24),
        (shift(SUNDAY, "20:00", "02:00", "America/Paramaribo"), "2026-07-05 23:00", 6),
    ],
)
def test_a_shift_follows_the_clock_of_its_zone(weekly, start, hours):
    start, second = utc(start), timedelta(seconds=1)
    end = start + timedelta(hours=hours)
    assert [weekly.covers(at) for at in (start - second, start, end - second, end)] == [0, 1, 1, 0]


@pytest.mark.parametrize("night", ["2026-03-28 22:00", "2026-10-24 22:00"])
def test_one_person_is_on_duty_when_the_clocks_change_during_a_handover(night):
    shifts = [shift(SATURDAY, "20:00", "02:30"), shift(SUNDAY, "02:30", "09:00")]
    moments = [utc(night) + timedelta(minutes=minutes) for minutes in range(0, 360, 10)]
    assert {sum(one.covers(moment) for one in shifts) for moment in moments} == {1}


def test_gaps_are_what_no_shift_covers():
    shifts = [shift(day, "00:00", "00:00", "UTC") for day in (0, 1, 3, 4, 5, 6)]
    shifts += [shift(1, "22:00", "06:00", "UTC"), shift(2, "01:00", "02:00", "UTC")]
    with patch("django.utils.timezone.now", lambda: utc("2026-01-05 12:00")):
        assert gaps_this_week(shifts) == [(utc("2026-01-07 06:00"), utc("2026-01-08 00:00"))]
