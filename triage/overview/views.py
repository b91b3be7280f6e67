from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.access import Request, requires
from accounts.audit.models import Action
from accounts.audit.trail import record
from accounts.models import Role
from annotation.filters import written_date
from annotation.snapshots.taking import Snapshotted
from triage.models import Band
from triage.overview.graphs import graphs
from triage.overview.periods import Period, last_days, last_months
from triage.overview.report import report_as_csv
from triage.overview.tally import tally

SPANS = {
    "week": (_("7 days"), last_days, 7, "j M"),
    "month": (_("30 days"), last_days, 30, "j M"),
    "year": (_("12 months"), last_months, 12, "M y"),
}
BANDS = {band.name.lower(): band for band in Band}
FIRST_YEAR = 2000


@Snapshotted
def charted(span: str, band_name: str) -> str:
    band = BANDS.get(band_name)
    _name, periods, count, date_style = SPANS[span]
    whole, parts = tally(periods(count))
    labels = [written_date(part.period.first_day, date_style) for part in parts]
    works = [part.bands[band] if band else part.work for part in parts]
    context = {
        "spans": {key: choice[0] for key, choice in SPANS.items()},
        "span": span,
        "bands": BANDS,
        "band": band,
        "band_name": band_name,
        "tally": whole,
        "charts": graphs(parts, works, labels),
        "rows": list(zip(labels, parts, works, strict=True)),
    }
    return render_to_string("overview/_charts.html", context)


@requires(Role.STAFF)
def overview(request: Request) -> HttpResponse:
    span = request.GET["span"] if request.GET.get("span") in SPANS else "month"
    band_name = request.GET["band"] if request.GET.get("band") in BANDS else ""
    return render(request, "overview/overview.html", {"seen": charted(span, band_name)})


def _month(year: int, month: int) -> Period:
    today = timezone.localdate()
    if not (1 <= month <= 12 and year >= FIRST_YEAR and (year, month) <= (today.year, today.month)):
        raise Http404
    return Period.month(date(year, month, 1))


@requires(Role.STAFF)
def monthly_report(request: Request, year: int | None = None, month: int = 1) -> HttpResponse:
    period = Period.month(timezone.localdate()) if year is None else _month(year, month)
    before, this = tally([period.month_before, period])[1]
    context = {"tally": this, "before": before, "is_running": period.end > timezone.now()}
    return render(request, "overview/report.html", context)


@requires(Role.STAFF)
def monthly_csv(request: Request, year: int, month: int) -> HttpResponse:
    period = _month(year, month)
    record(Action.EXPORTED, actor=request.user, what="report", month=f"{year}-{month:02}")
    return HttpResponse(
        report_as_csv(tally([period])[0]),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="vangnet-{year}-{month:02}.csv"'},
    )
