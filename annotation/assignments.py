"""One person's turn at one post: opening it outside the queue, finishing, passing and reopening it."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from annotation.models import Annotation, Assignment, Post, QueueEntry
from annotation.queue import FIRST, LEASE
from annotation.work.leases import FREE


def serve_for_adjudication(*, post: Post, annotator: User, start_from: Annotation | None) -> str:
    """Put a post before a staff member, outside the queue, and return the address at which it opens."""
    assignment, _ = Assignment.objects.update_or_create(
        post=post,
        annotator=annotator,
        origin=Annotation.Origin.ADJUDICATION,
        defaults={
            "draft": {
                "answers": start_from.answers if start_from else {},
                "spans": start_from.spans if start_from else [],
            },
            "is_blind": False,
            "is_finished": True,  # so the queue never makes them its second reader
        },
    )
    return reverse("assignment", args=[assignment.pk])


def serve_for_correction(*, annotation: Annotation) -> str:
    """Return the address at which a volunteer can change their own reading."""
    assignment, _ = Assignment.objects.get_or_create(
        post=annotation.post,
        annotator=annotation.annotator,
        origin=annotation.origin,
        defaults={
            "is_finished": True,
            "draw": annotation.draw,
            "draw_probability": annotation.draw_probability,
        },
    )
    return reverse("assignment", args=[assignment.pk])


def finish_assignment(*, assignment: Assignment) -> None:
    if not assignment.is_finished:
        _mark_finished(assignment, True)
        QueueEntry.objects.filter(twin_key=assignment.post.twin_key).delete()


@transaction.atomic
def pass_assignment(*, assignment: Assignment) -> None:
    """Leave a post to someone else."""
    _mark_finished(assignment, True)
    held = QueueEntry.objects.filter(post=assignment.post, leased_to=assignment.annotator)
    is_worrying = assignment.is_worrying or bool(assignment.unsent_reasons)
    held.update(leased_to=None, leased_until=FREE, rank=FIRST, is_worrying=is_worrying)


def reopen_assignment(*, assignment: Assignment) -> None:
    """Give a post back to its annotator. It comes before the posts that they were served since."""
    _mark_finished(assignment, False)
    QueueEntry.objects.update_or_create(
        twin_key=assignment.post.twin_key,
        defaults={
            "post": assignment.post,
            "rank": FIRST,
            "draw": assignment.draw,
            "draw_probability": assignment.draw_probability,
            "is_worrying": assignment.is_worrying,
            "leased_to": assignment.annotator,
            "leased_until": timezone.now() + LEASE,
        },
    )


def _mark_finished(assignment: Assignment, is_finished: bool) -> None:
    assignment.is_finished = is_finished
    assignment.save(update_fields=["is_finished"])
