"""Cases that go back to the desk by themselves."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Role
from triage.history import put_on_desk
from triage.models import Case, DeskPolicy, Event


def return_idle_cases() -> None:
    idle_since = timezone.now() - timedelta(minutes=DeskPolicy.current().idle_minutes)
    is_abandoned = Q(touched_at__lt=idle_since) | Q(owner__is_active=False) | Q(owner__role=Role.VOLUNTEER)
    _return(Q(state=Case.State.TAKEN) & is_abandoned, Event.Kind.IDLE)


def return_follow_ups() -> None:
    _return(Q(state=Case.State.FOLLOW_UP, due_at__lte=timezone.now()), Event.Kind.FOLLOW_UP_DUE)


@transaction.atomic
def _return(condition: Q, kind: Event.Kind) -> None:
    for case in Case.objects.filter(condition).select_for_update(skip_locked=True, of=["self"]):
        put_on_desk(case, kind)
