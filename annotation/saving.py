from django.contrib import messages
from django.db.models import Model
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.access import Request
from accounts.audit.settings import save_settings


def save_and_redirect(request: Request, *rows: Model, to: str) -> HttpResponse:
    """How a settings page ends when its forms are valid."""
    for row in rows:
        save_settings(row=row, actor=request.user)
    messages.success(request, _("Saved."))
    return redirect(to)
