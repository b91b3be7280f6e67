"""Cases that go back to the desk by themselves."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Role
from triage.history import put_on_desk
from triage.models import Band, Case, DeskPolicy, Event


def return_idle_cases() -> None:
    policy, now = DeskPolicy.current(), timezone.now()
    is_idle = Q(touched_at__lt=now - timedelta(minutes=policy.idle_minutes))
    is_orphaned = Q(owner__is_active=False) | Q(owner__role=Role.VOLUNTEER)
    # Urgent news must not wait longer with someone who has walked away than it would on the desk.
    unanswered = Event.objects.filter(
        case=OuterRef("pk"),
        kind__in=[Event.Kind.RAISED, Event.Kind.FLAGGED],
        band=Band.URGENT,
        at__gt=OuterRef("touched_at"),
        at__lt=now - policy.deadline(Band.URGENT),
    )
    _return(Q(state=Case.State.TAKEN) & (is_idle | is_orphaned | Q(Exists(unanswered))), Event.Kind.IDLE)


def return_follow_ups() -> None:
    _return(Q(state=Case.State.FOLLOW_UP, due_at__lte=timezone.now()), Event.Kind.FOLLOW_UP_DUE)


@transaction.atomic
def _return(condition: Q, kind: Event.Kind) -> None:
    for case in Case.objects.filter(condition).select_for_update(skip_locked=True, of=["self"]):
        put_on_desk(case, kind)
