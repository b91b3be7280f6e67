from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import Request, requires
from accounts.models import Role
from annotation.models import Helplines
from annotation.models.helplines import DEFAULT_HELPLINES
from annotation.saving import save_and_redirect
from triage.models import DeskPolicy
from triage.models.policy import DEFAULT_MINOR_PROTOCOL, DEFAULT_PROTOCOL

DEFAULT_TEXTS = {
    "protocol": DEFAULT_PROTOCOL,
    "minor_protocol": DEFAULT_MINOR_PROTOCOL,
    "text": DEFAULT_HELPLINES,
}


class DeskForm(forms.ModelForm):
    class Meta:
        model = DeskPolicy
        fields = [
            "urgent_minutes",
            "today_minutes",
            "watch_minutes",
            "idle_minutes",
            "protocol",
            "minor_protocol",
        ]


class HelplinesForm(forms.ModelForm):
    class Meta:
        model = Helplines
        fields = ["text"]


@requires(Role.ADMIN)
def desk_settings(request: Request) -> HttpResponse:
    desk = DeskForm(request.POST or None, instance=DeskPolicy.current())
    helplines = HelplinesForm(request.POST or None, instance=Helplines.current())
    texts = [(form, name) for form in (desk, helplines) for name in form.fields if name in DEFAULT_TEXTS]
    if desk.is_valid() and helplines.is_valid():
        for form, name in texts:
            # An untouched default is not stored, so that everyone keeps reading it in their own language.
            if form.cleaned_data[name].splitlines() == DEFAULT_TEXTS[name].splitlines():
                setattr(form.instance, name, "")
        return save_and_redirect(request, desk.instance, helplines.instance, to="desk_settings")
    for form, name in texts:
        form.initial[name] = form.initial[name] or str(DEFAULT_TEXTS[name])
    return render(request, "triage/settings.html", {"desk": desk, "helplines": helplines})
