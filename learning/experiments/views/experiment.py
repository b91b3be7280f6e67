"""One experiment, live, and what can be done with its winner."""

from hashlib import sha256
from math import ceil, floor
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import Request, requires
from accounts.models import Role
from learning.charts import Chart, Series, count_ticks
from learning.experiments.models import Errand, Experiment
from learning.experiments.overview import Overview
from learning.experiments.studies import request_errand
from learning.experiments.wording import LABELS, choices_of, described
from learning.experiments.work.leases import with_work

SHADES = 4


def _chart(experiment: Experiment) -> Chart | None:
    history = experiment.history
    if not history or experiment.settings.search == "none":
        return None
    low = min(floor(min(row["mean"] for row in history) * 10), 9)
    high = max(ceil(max(row["best"] for row in history) * 10), low + 1)
    return Chart(
        _("Fitness by generation (F%d)") % experiment.settings.beta,
        _("Generation"),
        [
            Series(label, [(row["generation"] + 1, row[name]) for row in history], "both")
            for label, name in ((_("Best"), "best"), (_("Mean"), "mean"))
        ],
        x_ticks=count_ticks(len(history)),
        y_ticks=[(tenth / 10, number_format(tenth / 10, 1)) for tenth in range(low, high + 1)],
    )


def _heat_map(experiment: Experiment) -> list[tuple[str, list[dict[str, Any]]]]:
    if not (experiment.heat and experiment.settings.selects_features):
        return []
    chosen = experiment.report["winner"]["features"] if experiment.report else {}
    return [
        (
            group,
            [
                {"percent": round(share * 100), "shade": ceil(share * SHADES), "is_chosen": switch == "1"}
                for share, switch in zip(shares, chosen.get(group, "0" * len(shares)), strict=True)
            ],
        )
        for group, shares in experiment.heat["features"]
    ]


@requires(Role.ADMIN)
def experiment(request: Request, pk: int) -> HttpResponse:
    experiment = get_object_or_404(Experiment.objects.select_related("study", "version"), pk=pk)
    overview = Overview(experiment.study)
    is_held = dict(with_work().filter(study=experiment.study).values_list("pk", "is_held"))
    errands = sorted(experiment.errands.values_list("kind", flat=True))
    now = (is_held, errands, experiment.state, [(one.state, one.scored) for one in overview.experiments])
    stamp = sha256(repr(now).encode()).hexdigest()[:12]
    if request.htmx and request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    settings = experiment.settings
    context = {
        "experiment": experiment,
        "study": experiment.study,
        "overview": overview,
        "report": experiment.report,
        "stamp": stamp if is_held or errands or experiment.is_under_way else "",
        "held": [key for key in is_held if is_held[key]],
        "errands": errands,
        "chart": _chart(experiment),
        "heat_map": _heat_map(experiment),
        "facts": [(LABELS[name], words) for name, words in described(settings).items()],
        "again": urlencode({"task": experiment.study.task, **choices_of(settings)}),
    }
    return render(
        request, "experiments/_live.html" if request.htmx else "experiments/experiment.html", context
    )


def _finished(pk: int, **more: str) -> Experiment:
    return get_object_or_404(Experiment, pk=pk, state=Experiment.State.DONE, **more)


@requires(Role.ADMIN)
@require_POST
def send_to_gate(request: Request, pk: int) -> HttpResponse:
    request_errand(experiment=_finished(pk), kind=Errand.Kind.GATE)
    return redirect("experiment", pk)


@requires(Role.ADMIN)
@require_POST
def make_vectors(request: Request, pk: int) -> HttpResponse:
    request_errand(experiment=_finished(pk, options__recipe="thesis"), kind=Errand.Kind.VECTORS)
    return redirect("experiment", pk)
