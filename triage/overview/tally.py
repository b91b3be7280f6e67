"""What happened in a period, as bare numbers. Archives do not count; docs/overview.md defines each figure."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import ceil
from statistics import median
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from annotation.models import Post
from triage.models import Band, Case, Event, Flag, Outcome
from triage.overview.periods import Period

OPENINGS = (Event.Kind.OPENED, Event.Kind.REOPENED)


@dataclass
class Durations:
    seconds: list[float] = field(default_factory=list)

    @property
    def median(self) -> timedelta | None:
        return timedelta(seconds=median(self.seconds)) if self.seconds else None

    @property
    def nine_in_ten(self) -> timedelta | None:
        if not self.seconds:
            return None
        return timedelta(seconds=sorted(self.seconds)[ceil(len(self.seconds) * 0.9) - 1])


@dataclass
class Work:
    """The desk's work on the cases of one band, or of all."""

    opened: int = 0
    deadlines: int = 0
    missed: int = 0
    to_take: Durations = field(default_factory=Durations)
    to_close: Durations = field(default_factory=Durations)
    outcomes: Counter[str] = field(default_factory=Counter)

    @property
    def closed(self) -> int:
        return self.outcomes.total()

    @property
    def false_alarms(self) -> int:
        return self.outcomes[Outcome.NOT_AT_RISK]

    @property
    def false_alarm_share(self) -> float | None:
        return self.false_alarms / self.closed if self.closed else None

    @property
    def by_outcome(self) -> list[tuple[Outcome, int]]:
        return [(outcome, self.outcomes[outcome]) for outcome in Outcome]


@dataclass
class Tally:
    period: Period
    posts: int = 0
    flagged: int = 0
    work: Work = field(default_factory=Work)
    bands: dict[Band, Work] = field(default_factory=lambda: {band: Work() for band in Band})


def tally(periods: Sequence[Period]) -> tuple[Tally, list[Tally]]:
    """The whole of consecutive periods, and each of them."""
    span = Period(periods[0].first_day, periods[-1].next_day)
    # Counting along the index is far quicker than having SQLite work out the local day of every post.
    live = Post.objects.filter(is_live=True)
    parts = [Tally(period, live.filter(**period.covering("received_at")).count()) for period in periods]
    whole = Tally(span, sum(part.posts for part in parts))
    edges = [*(period.start for period in periods), span.end]

    def tallies(moment: datetime) -> Iterable[Tally]:
        position = bisect_right(edges, moment) - 1
        return (whole, parts[position]) if 0 <= position < len(parts) else ()

    def works(moment: datetime, band: int) -> Iterator[Work]:
        for one in tallies(moment):
            yield from (one.work, one.bands[Band(band)])

    for _post, received_at in _flagged_posts(span):
        for one in tallies(received_at):
            one.flagged += 1
    for band, at in _events(*OPENINGS).filter(**span.covering("at")).values_list("band", "at"):
        for work in works(at, band):
            work.opened += 1
    for band, at, waiting_since, due_at in _takings(span):
        for work in works(at, band):
            work.to_take.seconds.append((at - waiting_since).total_seconds())
        # A deadline counts when it is met or when it passes, so a later taking changes no earlier month.
        for work in works(min(at, due_at), band):
            work.deadlines += 1
            work.missed += at > due_at
    for band, due_at in _overdue():
        for work in works(due_at, band):
            work.deadlines += 1
            work.missed += 1
    for band, at, opened_at, outcome in _closings(span):
        for work in works(at, band):
            work.to_close.seconds.append((at - opened_at).total_seconds())
            work.outcomes[outcome] += 1
    return whole, parts


def _flagged_posts(span: Period) -> QuerySet[Any, Any]:
    flags = Flag.objects.filter(raised_at__gte=span.start, post__is_live=True, case__is_archive=False)
    return flags.values_list("post", "post__received_at").distinct()


def _events(*kinds: Event.Kind) -> QuerySet[Event]:
    return Event.objects.filter(kind__in=kinds, case__is_archive=False)


def _takings(span: Period) -> QuerySet[Any, Any]:
    taken = _events(Event.Kind.TAKEN).filter(at__gte=span.start, waiting_since__lt=span.end)
    return taken.values_list("band", "at", "waiting_since", "due_at")


def _overdue() -> QuerySet[Any, Any]:
    waiting = Case.objects.filter(state=Case.State.WAITING, is_archive=False)
    return waiting.filter(due_at__lt=timezone.now()).values_list("band", "due_at")


def _closings(span: Period) -> QuerySet[Any, Any]:
    # Reopening by hand takes back a closing, which then has no flags to its name.
    stands = Exists(Flag.objects.filter(review=OuterRef("pk")))
    # `waiting_since` starts again when a case is released, which would flatter the time to close.
    openings = Event.objects.filter(case=OuterRef("case"), kind__in=OPENINGS, pk__lt=OuterRef("pk"))
    opened_at = Coalesce(Subquery(openings.order_by("-pk").values("at")[:1]), "waiting_since")
    closed = _events(Event.Kind.CLOSED).filter(stands, **span.covering("at"))
    return closed.values_list("band", "at", opened_at, "outcome")
