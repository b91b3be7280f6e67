from datetime import timedelta

from django.db.models import Count, Max, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.access import Request, requires
from accounts.models import Role
from annotation.paging import page_of, page_of_rows
from triage.alerts.raising import ARRIVALS
from triage.models import Band, Case, Event

SHOWN_PER_BAND = 8
PAGE = 30
SHIFT = timedelta(hours=12)


def listed() -> QuerySet[Case]:
    return Case.objects.select_related("author", "source", "owner", "lead__post", "lead__version").defer(
        "lead__version__report", "lead__version__thresholds"
    )


def worst_first(cases: QuerySet[Case]) -> QuerySet[Case]:
    """Within a band, the overdue come first, so that a steady flow of worse cases starves none."""
    return cases.alias(is_late=Q(due_at__lt=timezone.now())).order_by("-band", "-is_late", "-risk", "pk")


def urgent_news() -> dict[str, int]:
    """How many urgent cases wait, and a number that grows whenever one arrives."""
    return Case.objects.filter(state=Case.State.WAITING, is_archive=False, band=Band.URGENT).aggregate(
        count=Count("pk", distinct=True),
        arrival=Max("events", filter=Q(events__kind__in=ARRIVALS), default=0),
    )


@requires(Role.STAFF)
def desk(request: Request) -> HttpResponse:
    waiting = Case.objects.filter(state=Case.State.WAITING, is_archive=False)
    counts = dict(waiting.values_list("band").annotate(Count("pk")))
    bands = []
    for band in Band:
        # Sorting keys alone is cheap; only the few that are shown are joined to their posts.
        keys = list(worst_first(waiting.filter(band=band)).values_list("pk", flat=True)[:SHOWN_PER_BAND])
        bands.append(
            {"band": band, "count": counts.get(band, 0), "cases": worst_first(listed().filter(pk__in=keys))}
        )
    mine = worst_first(listed().filter(state=Case.State.TAKEN, owner=request.user))
    template = "triage/_board.html" if request.htmx else "triage/desk.html"
    return render(request, template, {"bands": bands, "mine": mine})


@requires(Role.STAFF)
def case_list(request: Request, which: str) -> HttpResponse:
    waiting = listed().filter(state=Case.State.WAITING)
    cases = {
        **{band.name.lower(): worst_first(waiting.filter(band=band, is_archive=False)) for band in Band},
        "archive": waiting.filter(is_archive=True).order_by("-band", "-risk", "pk"),
        "closed": listed().filter(state=Case.State.CLOSED).order_by("-touched_at"),
    }[which]
    page = page_of_rows(request, cases, PAGE)
    return render(request, "triage/list.html", {"page": page, "which": which})


@requires(Role.STAFF)
def handover(request: Request) -> HttpResponse:
    """What the next shift needs to know."""
    now = timezone.now()
    waiting = Case.objects.filter(state=Case.State.WAITING, is_archive=False)
    worth_telling = Q(kind__in=[Event.Kind.CLOSED, Event.Kind.HANDED_OVER, Event.Kind.IDLE]) | ~Q(note="")
    events = Event.objects.filter(worth_telling, at__gt=now - SHIFT).select_related(
        "actor", "recipient", "case__author"
    )
    context = {
        "waiting": waiting.aggregate(
            **{band.name.lower(): Count("pk", filter=Q(band=band)) for band in Band},
            late=Count("pk", filter=Q(due_at__lt=now)),
        ),
        "taken": listed().filter(state=Case.State.TAKEN).order_by("-band", "touched_at"),
        "follow_ups": listed().filter(state=Case.State.FOLLOW_UP).order_by("due_at"),
        "page": page_of(request, events.order_by("-at"), PAGE),
    }
    return render(request, "triage/handover.html", context)
