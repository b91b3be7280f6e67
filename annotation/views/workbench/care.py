"""A volunteer's own limit and request for a talk, and staff's side of both."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import Request, requires
from accounts.models import Role
from annotation.care import ask_for_talk, open_talks, settle_talk, severe_today, withdraw_talk
from annotation.models import CarePolicy, Helplines, Preferences, TalkRequest
from annotation.saving import save_and_redirect

SETTLED_SHOWN = 10


class TalkForm(forms.ModelForm):
    class Meta:
        model = TalkRequest
        fields = ["contact"]


class PreferencesForm(forms.ModelForm):
    class Meta:
        model = Preferences
        fields = ["severe_limit", "uses_keys"]

    def clean_severe_limit(self) -> int | None:
        own, centre = self.cleaned_data["severe_limit"], CarePolicy.current().severe_limit
        if own is not None and own > centre:
            raise forms.ValidationError(
                _("The centre’s limit is %d. You can only choose a lower one.") % centre
            )
        return own


class PolicyForm(forms.ModelForm):
    class Meta:
        model = CarePolicy
        fields = ["severe_limit", "break_minutes"]


@requires(Role.VOLUNTEER)
def care(request: Request) -> HttpResponse:
    action = request.POST.get("action")
    talk = TalkForm(request.POST if action == "ask" else None)
    own = PreferencesForm(request.POST if action == "prefer" else None, instance=Preferences.of(request.user))
    if talk.is_valid():
        ask_for_talk(volunteer=request.user, **talk.cleaned_data)
    elif own.is_valid():
        own.save()
        messages.success(request, _("Saved."))
    elif action == "withdraw":
        withdraw_talk(volunteer=request.user)
    else:
        context = {
            "talk": talk,
            "preferences": own,
            "asked": open_talks().filter(volunteer=request.user).first(),
            "policy": CarePolicy.current(),
            "severe_today": severe_today(request.user),
            "helplines": Helplines.current(),
        }
        return render(request, "annotation/care.html", context)
    return redirect("care")


@requires(Role.ADMIN)
def care_settings(request: Request) -> HttpResponse:
    policy = PolicyForm(request.POST or None, instance=CarePolicy.current())
    if policy.is_valid():
        return save_and_redirect(request, policy.instance, to="care_settings")
    return render(request, "annotation/care_settings.html", {"policy": policy})


@requires(Role.STAFF)
def talks(request: Request) -> HttpResponse:
    settled = TalkRequest.objects.exclude(settled_at=None).order_by("-settled_at")
    context = {
        "talks": open_talks().select_related("volunteer"),
        "settled": settled.select_related("volunteer", "settled_by")[:SETTLED_SHOWN],
    }
    return render(request, "annotation/talks.html", context)


@requires(Role.STAFF)
@require_POST
def settle(request: Request, pk: int) -> HttpResponse:
    settle_talk(talk=get_object_or_404(TalkRequest, pk=pk), actor=request.user)
    return redirect("talks")
