from datetime import timedelta

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import Request, requires
from accounts.models import Role
from annotation.assignments import serve_for_correction
from annotation.care import dismiss_notices, midnight
from annotation.paging import page_of_rows
from annotation.practice import exercises, is_new
from annotation.progress import own_readings, progress
from annotation.quality.guidelines import worded_scheme
from annotation.sight import as_seen
from annotation.views.workbench.calls import assignments_of, way_back
from annotation.views.workbench.state import described, queue_state, render_bench

PAGE_SIZE = 20


@requires(Role.VOLUNTEER)
def annotate(request: Request) -> HttpResponse:
    if is_new(request.user):
        return render(request, "annotation/welcome.html", {"count": len(exercises())})
    return render_bench(request, "annotation/workbench.html", queue_state(request.user))


@requires(Role.VOLUNTEER)
def revise(request: Request, pk: int) -> HttpResponse:
    assignment = get_object_or_404(assignments_of(request.user), pk=pk)
    revisions = list(assignment.revisions.reverse())
    if not (revisions or assignment.is_adjudication):
        raise Http404
    shown = {**described(assignment), "why": "", "suggestion": None}
    state = {"assignment": shown, "save_to": reverse("revise_assignment", args=[pk])}
    context = {"assignment": assignment, "revisions": revisions, "way_back": way_back(assignment)}
    return render_bench(request, "annotation/revise.html", state, **context)


@requires(Role.VOLUNTEER)
def own_work(request: Request) -> HttpResponse:
    page = page_of_rows(request, own_readings(request.user), PAGE_SIZE)
    today = midnight()
    monday = today - timedelta(days=today.weekday())
    dismiss_notices(annotator=request.user)  # this page shows them
    context = {
        "page": page,
        "rows": [(one, as_seen(one.post.text, post=one.post, reader=request.user)) for one in page],
        "today": progress(request.user, today),
        "week": progress(request.user, monday),
    }
    return render(request, "annotation/own_work.html", context)


@requires(Role.VOLUNTEER)
@require_POST
def revisit(request: Request, pk: int) -> HttpResponse:
    return redirect(serve_for_correction(annotation=get_object_or_404(own_readings(request.user), pk=pk)))


@requires(Role.VOLUNTEER)
def guidelines(request: Request) -> HttpResponse:
    return render(request, "annotation/guidelines.html", {"scheme": worded_scheme()})
