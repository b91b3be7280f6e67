import re
from ipaddress import ip_address
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.forms.utils import flatatt
from django.utils.dates import WEEKDAYS
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from accounts.access import staff
from annotation.polling.outbound import (
    as_form_error,
    checked_address,
    checked_address_of,
    is_public,
    web_address,
)
from triage.alerts.models import AlertSettings, Line, Webhook

ZONES = sorted(zone for zone in available_timezones() | {settings.TIME_ZONE} if zone != "localtime")


def _check_outbound(url: str) -> None:
    with as_form_error():
        parts = web_address(url)
        address = ip_address(checked_address_of(parts))
    if parts.scheme == "http" and (parts.auth or is_public(address)):
        raise forms.ValidationError(_("Use https://. Over http://, others could read this address’s secret."))


class LinksForm(forms.ModelForm):
    class Meta:
        model = AlertSettings
        fields = ["public_url", "language"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.PUBLIC_URL:
            del self.fields["public_url"]

    def clean_public_url(self) -> str:
        url = self.cleaned_data["public_url"]
        with as_form_error():
            parts = web_address(url)
        if parts.auth or parts.path not in (None, "/") or re.search(r"[\s?#]", url):
            raise forms.ValidationError(_("Give only the first part, such as https://vangnet.example.org."))
        return url.rstrip("/")


class HeartbeatForm(forms.Form):
    heartbeat_url = forms.CharField(
        label=_("Heartbeat address"), max_length=1000, validators=[_check_outbound]
    )


class MailForm(forms.ModelForm):
    class Meta:
        model = AlertSettings
        fields = ["host", "port", "security", "username", "password", "sender"]
        widgets = {
            "username": forms.TextInput({"autocomplete": "off"}),
            "password": forms.PasswordInput({"autocomplete": "new-password"}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].strip = False  # type: ignore[attr-defined]
        if self.instance.password:
            self.fields["password"].help_text = _("Leave this empty to keep the stored password.")

    def clean_host(self) -> str:
        with as_form_error():
            checked_address(self.cleaned_data["host"], 0)
        return self.cleaned_data["host"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        # A stored password goes only to the server that it was given for.
        if (
            data["username"]
            and not data["password"]
            and not {"host", "port", "username"} & {*self.changed_data}
        ):
            data["password"] = self.instance.password
        login = data["username"] + data["password"]
        if login and data["security"] == AlertSettings.Security.NONE:
            self.add_error("security", _("A password is never sent without encryption."))
        elif not login.isascii():
            self.add_error("password", _("The username and password can hold only ASCII characters."))
        elif data["username"] and not data["password"]:
            self.add_error("password", _("Give the password for this server and username."))
        elif data["password"] and not data["username"]:
            self.add_error("username", _("Give the username that goes with this password."))
        return data


class WebhookForm(forms.ModelForm):
    class Meta:
        model = Webhook
        fields = ["name", "url"]

    def clean_url(self) -> str:
        _check_outbound(self.cleaned_data["url"])
        return self.cleaned_data["url"]


class LongSelect(forms.Select):
    """Django renders a template for each option, which for all time zones takes a tenth of a second."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = ((" selected" * (choice == value), choice) for choice, _label in self.choices)
        options = format_html_join("", "<option{}>{}</option>", rows)
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), options)


class ShiftForm(forms.Form):
    person = forms.ModelChoiceField(staff().order_by("name", "username"), label=_("Staff member"))
    line = forms.ChoiceField(label=_("Line"), choices=Line.choices)
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Starts on"), choices=list(WEEKDAYS.items()), coerce=int, widget=forms.CheckboxSelectMultiple
    )
    starts = forms.TimeField(label=_("Start time"), widget=forms.TimeInput({"type": "time"}))
    ends = forms.TimeField(
        label=_("End time"),
        widget=forms.TimeInput({"type": "time"}),
        help_text=_("An earlier time, or the same, means the next day."),
    )
    zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=[(zone, zone) for zone in ZONES],
        initial=settings.TIME_ZONE,
        widget=LongSelect,
    )
