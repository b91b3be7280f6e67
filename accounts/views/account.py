"""What people manage of their own account."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import logins
from accounts.access import Request, requires
from accounts.audit.trail import Action, record
from accounts.factors import renew_recovery_codes
from accounts.forms import ChangePasswordForm, ConfirmForm
from accounts.models import Role
from accounts.people import change_password, end_logins


@requires(Role.VOLUNTEER)
def account(request: Request) -> HttpResponse:
    return render(request, "accounts/account.html")


@requires(Role.VOLUNTEER)
def password(request: Request) -> HttpResponse:
    form = ChangePasswordForm(request, request.user)
    if not form.is_valid():
        return render(request, "accounts/confirm.html", {"form": form, "title": _("Change password")})
    change_password(user=request.user, password=form.cleaned_data["new_password"], actor=request.user)
    return _keep_this_login(request, _("Your password has been changed."))


@requires(Role.VOLUNTEER)
def new_phone(request: Request) -> HttpResponse:
    form = ConfirmForm(request, request.user)
    if not form.is_valid():
        title = _("Set up another phone") if request.user.has_authenticator else _("Set up your phone")
        return render(request, "accounts/confirm.html", {"form": form, "title": title})
    logins.begin_login(request=request, user=request.user, may_enrol=True)
    return redirect(reverse("enrol", query={"next": reverse("account")}))


@requires(Role.VOLUNTEER)
def recovery_codes(request: Request) -> HttpResponse:
    if not request.user.has_authenticator:
        return redirect("new_phone")
    form = ConfirmForm(request, request.user)
    if not form.is_valid():
        return render(request, "accounts/confirm.html", {"form": form, "title": _("Make new recovery codes")})
    codes = renew_recovery_codes(user=request.user)
    update_session_auth_hash(request, request.user)
    return render(request, "accounts/recovery_codes.html", {"codes": codes, "next": reverse("account")})


@requires(Role.VOLUNTEER)
@require_POST
def log_out_elsewhere(request: Request) -> HttpResponse:
    end_logins(user=request.user)
    record(Action.LOGGED_OUT, actor=request.user, where="elsewhere")
    return _keep_this_login(request, _("You have been logged out everywhere else."))


def _keep_this_login(request: Request, news: str) -> HttpResponse:
    update_session_auth_hash(request, request.user)
    messages.success(request, news)
    return redirect("account")


@requires(Role.VOLUNTEER)
def stay(request: Request) -> HttpResponse:
    """How long this login has left. A page posts here when someone has touched it."""
    if request.method == "POST":
        logins.extend_login(request=request, user=request.user)
    return JsonResponse(logins.login_state(request))


@requires(Role.VOLUNTEER)
def back(request: Request) -> HttpResponse:
    return render(request, "accounts/back.html")
