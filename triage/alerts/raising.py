"""Deciding who must be told what. The rows are written in the caller's transaction and sent later."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from annotation.work.bulk import as_stored, polite_transaction, upsert
from annotation.work.doorbell import ring
from triage.alerts.models import AlertSettings, Cause, Delivery, Escalation, Line, Topic, Webhook
from triage.alerts.rota import first_reachable, reachable_staff
from triage.models import Band, Case, Event

Kind = Event.Kind
ARRIVALS = (Kind.OPENED, Kind.REOPENED, Kind.RAISED, Kind.RELEASED, Kind.IDLE, Kind.FOLLOW_UP_DUE)
ESCALATION_BATCH = 20


def raise_alert(*, cause: Cause, people: Iterable[User], case: Case | None = None) -> int:
    """Tell these people by mail, and every webhook. Returns the number of deliveries."""
    if case:
        topic = Topic.URGENT if case.band == Band.URGENT else Topic.CASES
    else:
        topic = Topic.TEST if cause == Cause.TEST else Topic.FAULT
    shared = {"cause": cause, "topic": topic, "case": case, "band": case.band if case else None}
    deliveries = [Delivery(webhook=webhook, **shared) for webhook in Webhook.objects.all()]
    if AlertSettings.current().sends_mail:
        deliveries += [Delivery(recipient=person, **shared) for person in people if person.email]
    if Delivery.objects.bulk_create(deliveries):
        ring("triage.alerts.tasks.send_alerts")
    return len(deliveries)


def announce_event(*, event: Event) -> None:
    case = event.case
    if case.is_archive:
        return
    holder = {case.owner} if case.owner and case.owner != event.actor else set()
    if event.kind in ARRIVALS:
        # Who lets go of a case, or calls for help, needs someone else.
        caller = event.actor if event.kind in (Kind.RELEASED, Kind.RAISED) else None
        on_duty = first_reachable(Line.FIRST, Line.BACKUP, besides=caller)
        cause = Cause.RAISED if event.kind == Kind.RAISED else Cause.WAITING
        raise_alert(cause=cause, people=on_duty | holder, case=case)
        _plan_escalation(case)
    elif holder and event.kind in (Kind.HANDED_OVER, Kind.FLAGGED):
        raise_alert(cause=Cause(event.kind), people=holder, case=case)


def _plan_escalation(case: Case) -> None:
    if case.state == Case.State.WAITING:
        now = timezone.now()
        halfway = now + (case.due_at - now) / 2
        upsert(Escalation, [{"case_id": case.pk, "at": as_stored(halfway)}])


def escalate_untaken_cases() -> bool:
    """Do one batch, the most urgent first, and say if there was any."""
    due = Escalation.objects.filter(at__lte=timezone.now()).select_related("case")
    if not due.exists():
        return False
    with polite_transaction():
        # Locking the case too makes this wait its turn with someone who is taking it.
        steps = list(due.select_for_update(skip_locked=True).order_by("-case__band", "at")[:ESCALATION_BATCH])
        for step in steps:
            _escalate(step)
    return bool(steps)


def _escalate(step: Escalation) -> None:
    case = step.case
    if case.state != Case.State.WAITING:
        step.delete()
    elif not case.is_overdue:
        raise_alert(cause=Cause.UNTAKEN, people=first_reachable(Line.BACKUP), case=case)
        step.at = case.due_at
        step.save()
    else:
        raise_alert(cause=Cause.OVERDUE, people=reachable_staff(), case=case)
        _remind_if_urgent(step)


def _remind_if_urgent(step: Escalation) -> None:
    if step.case.band == Band.URGENT:
        # On the hour, so that all reminders share one message.
        step.at = (timezone.now() + timedelta(minutes=75)).replace(minute=0, second=0, microsecond=0)
        step.save()
    else:
        step.delete()
