from contextlib import contextmanager
from datetime import time, timedelta
from unittest.mock import patch

from django.utils import timezone

from accounts.models import Role
from annotation.models import Reason
from tests.builders import flag, make_post, make_user
from triage.alerts.lanes import lanes
from triage.alerts.models import Webhook
from triage.alerts.rota import add_shifts
from triage.alerts.sending import send_due

PUBLIC_URL = "https://vangnet.example.org"
FIRST, BACKUP, OFF = "first@example.org", "backup@example.org", "off@example.org"


def make_staff(name, line=None, role=Role.STAFF):
    person = make_user(role, username=name, email=f"{name}@example.org")
    if line:
        add_shifts(person=person, line=line, weekdays=range(7), starts=time(0), ends=time(0), zone="UTC")
    return person


def urgent_case(**post):
    return flag(make_post(**post), Reason.HIGH)


def link(case):
    return f"{PUBLIC_URL}/desk/cases/{case.pk}/"


def send():
    for channel in (None, *Webhook.objects.all()):
        send_due(channel)


def finish_lanes():
    for lane in lanes.values():
        lane.latest.result(timeout=30)


@contextmanager
def later(**duration):
    real = timezone.now
    with patch("django.utils.timezone.now", lambda: real() + timedelta(**duration)):
        yield
