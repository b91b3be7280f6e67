from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import Request, requires
from accounts.models import Role
from annotation.paging import page_of
from learning.models import Run
from learning.resources.models import Extraction, Proposal
from learning.resources.terms import decide_on_terms, request_extraction


class DecisionForm(forms.Form):
    terms = forms.ModelMultipleChoiceField(Proposal.objects.all())
    state = forms.ChoiceField(choices=Proposal.State)


@requires(Role.STAFF)
def terms(request: Request) -> HttpResponse:
    if request.method == "POST":
        if (form := DecisionForm(request.POST)).is_valid():
            keys = [term.pk for term in form.cleaned_data["terms"]]
            decide_on_terms(keys=keys, state=form.cleaned_data["state"], decider=request.user)
            messages.success(request, _("Saved. It counts from the next experiment."))
        else:
            messages.error(request, _("Nothing was changed. Tick the terms that you mean, and try again."))
        return redirect(request.get_full_path())
    shown = request.GET.get("state") if request.GET.get("state") in Proposal.State.values else "proposed"
    counts = dict(Proposal.objects.order_by().values_list("state").annotate(Count("pk")))
    context = {
        "shown": shown,
        "states": [(state, counts.get(state, 0)) for state in Proposal.State],
        "page": page_of(request, Proposal.objects.filter(state=shown), 30),
        "extraction": Extraction.objects.order_by("pk").last(),
    }
    return render(request, "resources/terms.html", context)


@requires(Role.STAFF)
def extraction(request: Request) -> HttpResponse:
    if request.method == "POST":
        request_extraction()
    if request.htmx:
        is_pending = Extraction.objects.filter(state=Run.State.PENDING).exists()
        return HttpResponse(status=204) if is_pending else HttpResponseClientRefresh()
    return redirect("terms")
