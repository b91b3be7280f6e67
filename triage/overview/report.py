"""The monthly report as a spreadsheet: fixed labels and numbers, and nothing that anybody typed."""

import csv
from datetime import timedelta
from io import StringIO

from django.utils.translation import gettext as _

from annotation.files.decoding import BOM
from triage.overview.tally import Tally, Work


def _seconds(duration: timedelta | None) -> int | None:
    return None if duration is None else round(duration.total_seconds())


def _column(work: Work) -> dict[str, int | None]:
    """Whole numbers only, which a spreadsheet reads alike in every language."""
    share = work.false_alarm_share
    return {
        _("Cases opened"): work.opened,
        _("Deadlines"): work.deadlines,
        _("Missed deadlines"): work.missed,
        f"{_('Median time to take')} (s)": _seconds(work.to_take.median),
        f"{_('Nine in ten taken within')} (s)": _seconds(work.to_take.nine_in_ten),
        f"{_('Median time to close')} (s)": _seconds(work.to_close.median),
        f"{_('Nine in ten closed within')} (s)": _seconds(work.to_close.nine_in_ten),
        _("Cases closed"): work.closed,
        f"{_('False alarms')} (%)": None if share is None else round(share * 100),
        **{str(outcome.label): count for outcome, count in work.by_outcome},
    }


def report_as_csv(tally: Tally) -> str:
    """With the BOM and the semicolons that a Belgian or Dutch Excel expects."""
    columns = [_column(work) for work in (tally.work, *tally.bands.values())]
    blanks = [None] * len(tally.bands)
    rows = [
        [_("Incoming posts"), tally.posts, *blanks],
        [_("Flagged posts"), tally.flagged, *blanks],
        *([name, *(column[name] for column in columns)] for name in columns[0]),
    ]
    text = StringIO()
    writer = csv.writer(text, delimiter=";")
    writer.writerow([_("Month"), _("Measure"), _("All"), *(band.label for band in tally.bands)])
    writer.writerows([f"{tally.period.first_day:%Y-%m}", *row] for row in rows)
    return BOM + text.getvalue()
