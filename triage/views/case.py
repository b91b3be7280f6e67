from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import Request, requires
from accounts.audit.models import Action
from accounts.audit.reads import readers_of, record_read
from accounts.models import Role
from annotation.filters import written_date
from annotation.models import Helplines, Post, post_time
from annotation.scheme import Span
from learning.charts import Chart, Series
from triage.cases import Refused
from triage.models import Case, DeskPolicy, Event, Flag
from triage.views.actions import ActionForm

AUTHOR_POSTS = 30
REVEALED_FOR = timedelta(minutes=30)


@dataclass
class FlaggedPost:
    post: Post
    flags: list[Flag]

    @property
    def evidence(self) -> list[Span]:
        return [span for flag in self.flags for span in flag.evidence]

    @property
    def is_reviewed(self) -> bool:
        return all(flag.review_id for flag in self.flags)


def _flagged_posts(flags: list[Flag]) -> list[FlaggedPost]:
    """Those that nobody has dealt with come first, the worst on top."""
    by_post: dict[int, FlaggedPost] = {}
    for flag in sorted(flags, key=lambda flag: (flag.review_id is None, flag.band, flag.risk), reverse=True):
        by_post.setdefault(flag.post_id, FlaggedPost(flag.post, [])).flags.append(flag)
    return list(by_post.values())


def _author_history(case: Case) -> dict[str, Any]:
    if case.author is None:
        return {}
    newest = Post.objects.order_by(post_time().desc(), "-pk")
    shown = newest.filter(
        pk__in=newest.filter(author=case.author).values("pk")[:AUTHOR_POSTS]
    )  # join only these
    posts = list(shown.select_related("score__version").defer("score__version__report"))
    scored = [post for post in reversed(posts) if hasattr(post, "score")]
    if len(scored) < 2:
        return {"author_posts": posts}
    ticks = [(at, written_date(timezone.localtime(scored[at].time), "j M")) for at in (0, len(scored) - 1)]
    risks = Series(
        _("Chance of suicidal thoughts"), list(enumerate(post.score.severe for post in scored)), "both"
    )
    return {"author_posts": posts, "chart": Chart(risks.label, _("Posts, oldest first"), [risks], ticks)}


@requires(Role.STAFF)
def case(request: Request, pk: int) -> HttpResponse:
    case = get_object_or_404(Case.objects.select_related("author", "source", "owner"), pk=pk)
    form = ActionForm(request.POST or None, case=case, actor=request.user)
    if form.is_valid():
        try:
            form.perform()
            return redirect("desk") if form.chosen.leaves_case else redirect("case", pk)
        except Refused as refusal:
            messages.error(request, str(refusal))
    record_read(Action.CASE_READ, actor=request.user, subject=case)
    events = list(case.events.select_related("actor", "recipient").order_by("-pk"))
    flags = case.flags.select_related("post", "version", "staff_member", "annotation__annotator")
    flags = flags.defer("version__report", "version__thresholds")
    context = {
        "case": case,
        "form": form,
        "posts": _flagged_posts(list(flags)),
        "last_flag": max((flag.pk for flag in flags), default=0),
        "events": events,
        "is_revealed": any(
            (event.kind, event.actor) == (Event.Kind.REVEALED, request.user)
            and timezone.now() - event.at < REVEALED_FOR
            for event in events
        ),
        "readers": readers_of(case),
        "policy": DeskPolicy.current(),
        "helplines": Helplines.current(),
        **_author_history(case),
    }
    return render(request, "triage/case.html", context)


@requires(Role.STAFF)
def case_changes(request: Request, pk: int, seen: int) -> HttpResponse:
    newest = Event.objects.filter(case=pk).aggregate(newest=Max("pk"))["newest"]
    return render(request, "triage/_changed.html") if newest != seen else HttpResponse()
