from collections.abc import Sequence
from datetime import timedelta

from django.utils.translation import gettext as _

from learning.charts import PERCENT_TICKS, Chart, Series, Tick, count_ticks
from triage.overview.tally import Tally, Work

MOST_LABELS = 7


def graphs(parts: Sequence[Tally], works: Sequence[Work], labels: Sequence[str]) -> dict[str, list[Chart]]:
    """Charts over time of the posts and of the work on cases."""
    step = 1 if len(labels) <= MOST_LABELS else len(labels) // (MOST_LABELS - 1)
    x_ticks = list(enumerate(labels))[::-step]

    def chart(
        title: str, values: Sequence[float | None], style: str = "bars", ticks: Sequence[Tick] = ()
    ) -> Chart:
        points = [(position, value) for position, value in enumerate(values) if value is not None]
        y_ticks = ticks or count_ticks(max((value for _x, value in points), default=0))
        return Chart(title, "", [Series(title, points, style)], x_ticks, y_ticks, slots=len(parts))

    def times(title: str, medians: Sequence[timedelta | None]) -> Chart:
        in_hours = max(filter(None, medians), default=timedelta()) > timedelta(hours=3)
        unit, name = (timedelta(hours=1), _("hours")) if in_hours else (timedelta(minutes=1), _("minutes"))
        return chart(f"{title} ({name})", [None if one is None else one / unit for one in medians], "both")

    return {
        "posts": [
            chart(_("Incoming posts"), [part.posts for part in parts]),
            chart(_("Flagged posts"), [part.flagged for part in parts]),
        ],
        "cases": [
            times(_("Median time to take"), [work.to_take.median for work in works]),
            times(_("Median time to close"), [work.to_close.median for work in works]),
            chart(_("Missed deadlines"), [work.missed for work in works]),
            chart(_("False alarms"), [work.false_alarm_share for work in works], "both", PERCENT_TICKS),
        ],
    }
