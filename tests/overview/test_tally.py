from datetime import UTC, date, datetime, timedelta
from unittest.mock import patch

import pytest
from django.db.models import F

from annotation.models import Post, Reason
from learning.charts import Chart, Series, count_ticks
from tests.builders import flag, make_post
from triage.cases import close_case, release_case, reopen_case, take_case
from triage.models import Band, Event, Flag, Outcome
from triage.overview.periods import Period, last_days, last_months
from triage.overview.tally import Durations, tally
from triage.overview.templatetags.durations import duration

pytestmark = pytest.mark.django_db


def close(case, staff, outcome):
    take_case(case=case, actor=staff)
    close_case(case=case, actor=staff, outcome=outcome, last_flag=Flag.objects.latest("pk").pk)


def age(case, **length):
    """Move all that has happened to a case into the past."""
    back = timedelta(**length)
    case.events.update(**{name: F(name) - back for name in ("at", "waiting_since", "due_at")})
    case.refresh_from_db()
    case.waiting_since, case.due_at = case.waiting_since - back, case.due_at - back
    case.save()


def week():
    return tally(last_days(7))[0]


def minutes(length):
    return round(length / timedelta(minutes=1))


def test_a_post_is_counted_once_and_archives_not_at_all(staff):
    make_post()
    twice = make_post()
    flag(twice)
    flag(twice, Reason.HIGH)
    close(flag(make_post(is_live=False)), staff, Outcome.NOT_AT_RISK)
    found = week()
    assert (found.posts, found.flagged, found.work.opened) == (2, 1, 1)
    assert (found.work.deadlines, found.work.closed, found.work.false_alarm_share) == (0, 0, None)


def test_days_follow_the_local_clock_through_summer_time():
    for hour in [(29, 22, 59), (29, 23, 0), (30, 21, 59), (30, 22, 0)]:
        Post.objects.filter(pk=make_post().pk).update(received_at=datetime(2025, 3, *hour, tzinfo=UTC))
    days = tally([Period.day(date(2025, 3, day)) for day in (29, 30, 31)])[1]
    assert [day.posts for day in days] == [1, 2, 1]


def test_months_run_on_across_a_year():
    with patch("django.utils.timezone.localdate", return_value=date(2024, 2, 29)):
        firsts = [month.first_day for month in last_months(3)]
    assert firsts == [date(2023, 12, 1), date(2024, 1, 1), date(2024, 2, 1)]


def test_a_deadline_is_missed_by_taking_late_and_by_waiting_still(staff):
    for waited, is_taken in [(10, True), (30, True), (60, False), (5, False)]:
        case = flag(make_post(), Reason.HIGH)
        age(case, minutes=waited)
        if is_taken:
            take_case(case=case, actor=staff)
    urgent = week().bands[Band.URGENT]
    assert (urgent.missed, urgent.deadlines, minutes(urgent.to_take.median)) == (2, 3, 20)
    assert week().bands[Band.TODAY].deadlines == 0


def test_a_missed_deadline_stays_on_its_day_when_the_case_is_taken(staff):
    case = flag(make_post(), Reason.HIGH)
    age(case, days=3)
    earlier = last_days(7)[:-1]
    assert tally(earlier)[0].work.missed == 1
    take_case(case=case, actor=staff)
    assert (tally(earlier)[0].work.missed, tally(last_days(1))[0].work.missed) == (1, 0)


def test_releasing_a_case_does_not_shorten_its_time_to_close(staff):
    case = flag(make_post())
    take_case(case=case, actor=staff)
    age(case, minutes=90)
    release_case(case=case, actor=staff)
    close(case, staff, Outcome.REFERRED)
    assert minutes(week().work.to_close.median) == 90


def test_false_alarms_are_the_verdicts_not_at_risk_that_still_stand(staff):
    for outcome in (Outcome.NO_ACTION, Outcome.REACHED_OUT, Outcome.NOT_AT_RISK, Outcome.NOT_AT_RISK):
        case = flag(make_post())
        close(case, staff, outcome)
    reopen_case(case=case, actor=staff)
    close(case, staff, Outcome.EMERGENCY)
    assert Event.objects.filter(kind=Event.Kind.CLOSED).count() == 5
    assert (week().work.closed, week().work.false_alarm_share) == (4, 0.25)


def test_nine_in_ten_is_a_time_that_occurred():
    assert Durations(list(range(1, 21))).nine_in_ten == timedelta(seconds=18)
    assert Durations([5, 100]).nine_in_ten == timedelta(seconds=100)


def test_a_duration_is_written_in_fitting_units():
    written = [duration(timedelta(seconds=seconds)) for seconds in (0, 100, 3599, 9000, 180_000)]
    assert written == ["0 s", "2 min", "1 h 0 min", "2 h 30 min", "2 d 2 h"]


@pytest.mark.parametrize(
    ("highest", "labels"), [(0, "0 1"), (2.5, "0 1 2 3"), (10, "0 2 4 6 8 10"), (5200, "0 2k 4k 6k")]
)
def test_an_axis_has_round_numbers_and_reaches_the_highest_value(highest, labels):
    assert [label for _, label in count_ticks(highest)] == labels.split()


def test_bars_are_in_proportion_and_only_zero_has_none():
    series = Series("", list(enumerate([1000, 500, 1, 0])), "bars")
    bars = Chart("", "", [series], [], count_ticks(1000), slots=4).drawing["bars"]
    assert [height for *_, height in bars] == [194, 97, 2]
