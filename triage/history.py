"""The two steps that every change to a case is made of."""

from typing import Any

from django.utils import timezone

from triage.alerts.raising import announce_event
from triage.models import Case, DeskPolicy, Event


def record(case: Case, kind: Event.Kind, **details: Any) -> Event:
    """Save the case, with a line in its history and the alerts that it calls for."""
    event = Event(case=case, kind=kind, band=case.band, **details)
    if event.actor and case.owner in (event.actor, event.recipient, None):
        case.touched_at = event.at
    case.save()
    event.save()
    announce_event(event=event)
    return event


def put_on_desk(case: Case, kind: Event.Kind, **details: Any) -> None:
    """Make the case wait for someone to take it, by its band's deadline."""
    case.state, case.owner, case.outcome = Case.State.WAITING, None, ""
    case.waiting_since = timezone.now()
    case.due_at = case.waiting_since + DeskPolicy.current().deadline(case.band)
    record(case, kind, **details)


def raise_band(case: Case, band: int, **details: Any) -> None:
    case.band = band
    case.due_at = min(case.due_at, timezone.now() + DeskPolicy.current().deadline(band))
    record(case, Event.Kind.RAISED, **details)
