"""Outcomes that say something about a text become its labels."""

from accounts.models import User
from annotation.concerns import raise_annotated_concerns
from annotation.models import Annotation, Post, Reason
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
    verdicts = Annotation.objects.bulk_create(
        Annotation(post_id=post, annotator=actor, origin=Annotation.Origin.OUTCOME, **labels)
        for post in posts
    )
    # A labelled text goes to no volunteer, so nobody else would notice who wrote the same words.
    for verdict in (one for one in verdicts if one.goes_to_staff):
        twins = Post.objects.filter(twin_key=verdict.post.twin_key, flag=None)
        others = twins.exclude(author=case.author) if case.author else twins
        raise_annotated_concerns(annotation=verdict, posts=others)


def withdraw_outcome_labels(*, case: Case) -> None:
    """Reopening by hand takes back the last verdict, so that the next outcome judges those posts anew."""
    last = case.flags.filter(review=case.events.filter(kind=Event.Kind.CLOSED).latest("pk"))
    Annotation.objects.filter(origin=Annotation.Origin.OUTCOME, post__in=last.values("post")).update(
        is_current=False
    )
    last.update(review=None)
