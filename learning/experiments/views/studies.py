"""The list of experiments: start, stop, remove."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import Request, requires
from accounts.models import Role
from annotation.paging import page_of
from learning.experiments.forms import ExperimentForm
from learning.experiments.models import Study
from learning.experiments.overview import Overview
from learning.experiments.studies import remove_study, start_study, stop_study


@requires(Role.ADMIN)
def studies(request: Request) -> HttpResponse:
    newest = Study.objects.order_by("-pk").prefetch_related("experiments")
    page = page_of(request, newest, 20)
    overviews = [Overview(study) for study in page]
    context = {
        "page": page,
        "overviews": overviews,
        "is_under_way": any(overview.is_under_way for overview in overviews),
        "defaults": ExperimentForm(initial=ExperimentForm.DEFAULTS | {"is_grid": True}, auto_id=False),
    }
    return render(
        request, "experiments/_studies.html" if request.htmx else "experiments/studies.html", context
    )


@requires(Role.ADMIN)
def new(request: Request) -> HttpResponse:
    form = ExperimentForm(request.POST or None, initial=ExperimentForm.DEFAULTS | request.GET.dict())
    if form.is_valid():
        study = start_study(admin=request.user, **form.study())
        return redirect("experiment", study.experiments.earliest("pk").pk)
    return render(request, "experiments/new.html", {"form": form})


@requires(Role.ADMIN)
@require_POST
def stop(request: Request, pk: int) -> HttpResponse:
    stop_study(study=get_object_or_404(Study, experiments=pk))
    return redirect("experiment", pk)


@requires(Role.ADMIN)
@require_POST
def remove(request: Request, pk: int) -> HttpResponse:
    if study := Study.objects.filter(experiments=pk).first():
        remove_study(study=study)
    return redirect("experiments")
