"""The admin's overview of models: train, follow, roll back."""

from dataclasses import asdict

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import Request, requires
from accounts.models import Role
from annotation.models import Annotation
from annotation.paging import page_of
from annotation.snapshots.taking import Snapshotted
from learning.estimates import estimate_missed
from learning.models import ModelVersion, Policy, Run
from learning.promotion import previous_version, promote_version
from learning.runs import new_label_count, request_run


@Snapshotted
def missed_posts() -> dict[str, float] | None:
    missed = estimate_missed()
    return asdict(missed) if missed else None


@requires(Role.ADMIN)
def overview(request: Request) -> HttpResponse:
    context = {
        "live": ModelVersion.live(),
        "previous": previous_version(),
        "page": page_of(request, ModelVersion.objects.order_by("-pk"), 20),
        "run": Run.objects.filter(kind=Run.Kind.TRAINING).order_by("pk").last(),
        "labels": Annotation.objects.filter(is_current=True).count(),
        "new_labels": new_label_count(),
        "policy": Policy.current(),
        "seen": missed_posts(),
    }
    return render(request, "learning/overview.html", context)


@requires(Role.ADMIN)
@require_POST
def train(request: Request) -> HttpResponse:
    request_run(admin=request.user)
    return redirect("models")


@requires(Role.ADMIN)
def run_progress(request: Request, pk: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=pk)
    if run.state != Run.State.PENDING:
        return HttpResponseClientRefresh()
    return render(request, "learning/_run.html", {"run": run})


@requires(Role.ADMIN)
@require_POST
def roll_back(request: Request, pk: int) -> HttpResponse:
    # The button names its target, so that a double click goes back one model and not two.
    if (previous := previous_version()) and previous.pk == pk:
        promote_version(version=previous, admin=request.user, is_rollback=True)
        messages.success(request, _("%s is live again.") % previous)
    return redirect("models")
