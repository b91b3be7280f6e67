"""Alerts about Vangnet itself, and a heartbeat for when it cannot send even those."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation

from annotation.polling.outbound import Refused, Unreachable
from learning.models import Pulse
from triage.alerts.models import AlertSettings, Fault, Line
from triage.alerts.raising import raise_alert
from triage.alerts.rota import first_reachable, reachable_staff
from triage.alerts.webhooks import call
from triage.health import Notice

GRACE = timedelta(minutes=1)  # workers that are only starting have not stalled
REMINDER = timedelta(hours=4)


@transaction.atomic
def report_faults(*, notices: list[Notice]) -> None:
    now = timezone.now()
    causes = {f"{notice.cause} {notice.about}": notice.cause for notice in notices if notice.cause}
    Fault.objects.exclude(key__in=causes).delete()
    Fault.objects.bulk_create([Fault(key, now + GRACE) for key in causes], ignore_conflicts=True)
    for key, cause in causes.items():
        if Fault.objects.filter(key=key, alert_at__lte=now).update(alert_at=now + REMINDER):
            # Whoever is on duty must know, and an admin can mend it.
            admins = {person for person in reachable_staff() if person.is_admin}
            raise_alert(cause=cause, people=first_reachable(Line.FIRST, Line.BACKUP) | admins)


def ping_heartbeat() -> None:
    settings = AlertSettings.current()
    if not settings.heartbeat_url:
        return
    with translation.override(settings.language):
        try:
            call("GET", settings.heartbeat_url)
        except (Refused, Unreachable) as error:
            Pulse.beat("heartbeat", str(error)[:200])
        else:
            Pulse.beat("heartbeat")
