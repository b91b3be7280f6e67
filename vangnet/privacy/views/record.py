"""The record of processing activities that article 30 of the GDPR asks for, from what is so right now."""

from django import forms
from django.conf import settings
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import Request, requires
from accounts.models import Role, Token, User
from annotation.saving import save_and_redirect
from annotation.sources import counted_sources, source_sizes
from learning.resources.models import Resource
from triage.alerts.models import AlertSettings, Webhook
from vangnet.privacy.models import Controller


class ControllerForm(forms.ModelForm):
    class Meta:
        model = Controller
        fields = ["name", "contact", "officer", "recipients", "transfers", "measures"]
        widgets = {name: forms.Textarea({"rows": 3}) for name in fields[1:]}


@requires(Role.ADMIN)
def processing_record(request: Request) -> HttpResponse:
    seen = source_sizes()
    sources = counted_sources(seen)
    context = {
        "controller": Controller.current(),
        "sources": sources,
        "seen": seen,
        "unaccounted": [source for source in sources if not source.is_accounted_for],
        "corpora": Resource.objects.filter(kind__in=Resource.CORPUS).count(),
        "people": dict(User.objects.filter(is_active=True).values_list("role").annotate(Count("pk"))),
        "tokens": Token.objects.filter(revoked_at=None, owner__is_active=True).select_related("owner"),
        "alerts": AlertSettings.current(),
        "webhooks": Webhook.objects.all(),
        "public_url": settings.PUBLIC_URL,
    }
    return render(request, "privacy/record.html", context)


@requires(Role.ADMIN)
def controller(request: Request) -> HttpResponse:
    form = ControllerForm(request.POST or None, instance=Controller.current())
    if form.is_valid():
        return save_and_redirect(request, form.instance, to="processing_record")
    return render(request, "privacy/controller.html", {"form": form})
