"""One model's figures, and its promotion."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.access import Request, requires
from accounts.audit.reads import record_listed
from accounts.models import Role
from annotation.models import Post
from learning.charts import Chart, Series
from learning.models import ModelVersion, Task, Verdict
from learning.promotion import promote_version

NAMES = {
    **dict(Task.choices),
    "wording:direct": _("Direct wording"),
    "wording:indirect": _("Indirect wording"),
    "subject:author": _("About the author"),
    "subject:acquaintance": _("About someone else"),
    "average_precision": _("Average precision"),
    "f2": "F2",
}


class PromotionForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=500)


def _charts(report: dict[str, Any]) -> list[Chart]:
    def point(figures: dict[str, Any]) -> list[tuple[float, float]]:
        precision = figures["precision"]["value"]
        return [] if precision is None else [(figures["recall"]["value"], precision)]

    curve = [(step["recall"], step["precision"]) for step in report["curve"]]
    bins = [(step["predicted"], step["observed"]) for step in report["calibration"]]
    return [
        Chart(
            gettext("Precision against recall"),
            gettext("Recall"),
            [
                Series(gettext("This model"), curve),
                Series(gettext("Its threshold"), point(report["figures"]), "dots"),
                Series(gettext("Keywords"), point(report["keyword"]), "dots"),
            ],
        ),
        Chart(
            gettext("Share that really was positive"),
            gettext("Probability given by the model"),
            [
                Series(gettext("This model"), bins, "both"),
                Series(gettext("Perfectly calibrated"), [(0, 0), (1, 1)], "guide"),
            ],
        ),
    ]


def _posts(keys: list[int]) -> list[Post]:
    found = Post.objects.in_bulk(keys)
    return [found[key] for key in keys if key in found]


@requires(Role.ADMIN)
def version(request: Request, pk: int) -> HttpResponse:
    version = get_object_or_404(ModelVersion, pk=pk)
    form = PromotionForm(request.POST or None)
    form.fields["reason"].required = version.verdict == Verdict.WORSE
    if form.is_valid():
        promote_version(version=version, admin=request.user, reason=form.cleaned_data["reason"])
        messages.success(request, gettext("%s is live. Posts are being scored again.") % version)
        return redirect("models")
    report = version.report
    tasks = {task: report["tasks"][task] for task in Task.values}
    record_listed(actor=request.user, posts=report.get("missed", []) + report.get("false_alarms", []))
    context = {
        "version": version,
        "form": form,
        "tasks": [(NAMES[task], found, found and _charts(found)) for task, found in tasks.items()],
        "kinds": [(NAMES[kind], figures) for kind, figures in report["kinds"].items()],
        "comparison": [
            (NAMES[row["task"]], NAMES[row["measure"]], row) for row in report.get("comparison", [])
        ],
        "missed": _posts(report.get("missed", [])),
        "false_alarms": _posts(report.get("false_alarms", [])),
        "promotions": version.promotions.select_related("admin").order_by("-pk"),
    }
    return render(request, "learning/version.html", context)
