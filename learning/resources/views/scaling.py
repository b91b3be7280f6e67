from django import forms
from django.core.exceptions import BadRequest
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import Request, requires
from accounts.audit.reads import record_listed
from accounts.models import Role
from annotation.models import Post
from annotation.paging import page_of
from learning.models import ModelVersion, Run, Task
from learning.resources.models import FalseAlarm, ScalingTest, Sorting
from learning.resources.scaling import request_test, sort_alarm, stop_test, tallies


class StartForm(forms.Form):
    version = forms.ModelChoiceField(
        ModelVersion.objects.defer("report", "thresholds").order_by("-is_live", "-pk"),
        label=_("Model"),
        empty_label=None,
    )
    task = forms.ChoiceField(label=_("Count the flags for"), choices=Task)


@requires(Role.ADMIN)
def tests(request: Request) -> HttpResponse:
    form = StartForm(request.POST or None)
    if form.is_valid():
        return redirect("scaling_test", request_test(**form.cleaned_data).pk)
    earlier = ScalingTest.objects.select_related("version").annotate(alarm_count=Count("alarms"))
    context = {
        "form": form,
        "has_model": ModelVersion.objects.exists(),
        "reference_posts": Post.objects.filter(source__is_reference=True).count(),
        "page": page_of(request, earlier.order_by("-pk"), 20),
    }
    return render(request, "resources/scaling_tests.html", context)


@requires(Role.ADMIN)
def test(request: Request, pk: int) -> HttpResponse:
    shown = get_object_or_404(ScalingTest, pk=pk)
    alarms = shown.alarms.select_related("post__sorting", "post__source").order_by("-probability", "pk")
    page = page_of(request, alarms, 20)
    record_listed(actor=request.user, posts=(alarm.post_id for alarm in page))
    context = {
        "test": shown,
        "tallies": tallies(shown),
        "page": page,
        "verdicts": Sorting.Verdict.choices,
    }
    return render(request, "resources/scaling_test.html", context)


@requires(Role.ADMIN)
def progress(request: Request, pk: int) -> HttpResponse:
    shown = get_object_or_404(ScalingTest, pk=pk)
    if shown.state != Run.State.PENDING:
        return HttpResponseClientRefresh()
    return render(request, "resources/_progress.html", {"test": shown})


@requires(Role.ADMIN)
@require_POST
def stop(request: Request, pk: int) -> HttpResponse:
    stop_test(test=get_object_or_404(ScalingTest, pk=pk))
    return redirect("scaling_test", pk)


@requires(Role.ADMIN)
@require_POST
def sort(request: Request, pk: int) -> HttpResponse:
    """A plain form, so that a true alarm that did not get through shows as an error page."""
    alarm = get_object_or_404(FalseAlarm, pk=pk)
    if request.POST.get("verdict") not in Sorting.Verdict.values:
        raise BadRequest
    sort_alarm(alarm=alarm, verdict=Sorting.Verdict(request.POST["verdict"]), reader=request.user)
    query = {"page": request.GET.get("page", 1)}
    return redirect(reverse("scaling_test", args=[alarm.test_id], query=query, fragment=f"alarm-{pk}"))
