"""Outcomes that say something about a text become its labels."""

from accounts.models import User
from annotation.models import Annotation, Reason
from triage.models import Case, Event, Outcome

CONFIRMING = (Outcome.REACHED_OUT, Outcome.REFERRED, Outcome.EMERGENCY)


def label_from_outcome(*, case: Case, actor: User, outcome: Outcome) -> None:
    flags = case.flags.filter(review=None)
    posts = set(flags.values_list("post", flat=True))
    if outcome == Outcome.NOT_AT_RISK:
        labels = {"severe": False, "high": False}
    elif (
        outcome in CONFIRMING
        and len(posts) == 1
        and flags.filter(reason__in=[Reason.SEVERE, Reason.HIGH]).exists()
    ):
        # With several posts, nothing tells which of them made staff act.
        labels = {"relevant": True, "severe": True}
    else:
        return
    Annotation.objects.bulk_create(
        Annotation(post_id=post, annotator=actor, origin=Annotation.Origin.OUTCOME, **labels)
        for post in posts
    )


def withdraw_outcome_labels(*, case: Case) -> None:
    """Reopening by hand takes back the last verdict, so that the next outcome judges those posts anew."""
    last = case.flags.filter(review=case.events.filter(kind=Event.Kind.CLOSED).latest("pk"))
    Annotation.objects.filter(origin=Annotation.Origin.OUTCOME, post__in=last.values("post")).update(
        is_current=False
    )
    last.update(review=None)
