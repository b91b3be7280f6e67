"""Handing posts to volunteers, one person a post."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from annotation.models import Annotation, Assignment, Draw, Post, QueueEntry
from annotation.work.doorbell import ring
from annotation.work.leases import FREE, claim

LEASE = timedelta(minutes=30)
RUNNING_LOW = 20
FIRST, LAST = -1, 1_000_000  # ranks outside those that the model gives


def unread_posts() -> QuerySet[Post]:
    """Posts of which no twin has been annotated."""
    read = Annotation.objects.filter(is_current=True).values("post__twin_key")
    return Post.objects.exclude(twin_key__in=read)


def _finished_by(annotator: User) -> Exists:
    done = Assignment.objects.filter(annotator=annotator, is_finished=True)
    return Exists(done.filter(post__twin_key=OuterRef("twin_key")))


@transaction.atomic
def next_assignment(*, annotator: User) -> Assignment | None:
    """The post that this person already holds or else the best free one, under a fresh lease."""
    User.objects.select_for_update(no_key=True).get(pk=annotator.pk)  # two tabs get one post
    entry = _renew_lease(annotator) or _take_lease(annotator)
    if entry is None:
        _queue_newest(annotator)
        entry = _take_lease(annotator)
    if entry is None:
        return None
    if entry.draw == Draw.UNRANKED or QueueEntry.objects.count() == RUNNING_LOW:
        ring("learning.tasks.refill_queue")
    drawn = {"draw": entry.draw, "draw_probability": entry.draw_probability}
    return Assignment.objects.get_or_create(post=entry.post, annotator=annotator, defaults=drawn)[0]


def _renew_lease(annotator: User) -> QueueEntry | None:
    held = QueueEntry.objects.filter(leased_to=annotator)
    return held.order_by("rank").first() if held.update(leased_until=timezone.now() + LEASE) else None


def _take_lease(annotator: User) -> QueueEntry | None:
    entries = QueueEntry.objects.exclude(_finished_by(annotator)).order_by("rank", "pk")
    keys = claim(entries, count=1, duration=LEASE, leased_to=annotator)
    return QueueEntry.objects.select_related("post").filter(pk__in=keys).first()


def _queue_newest(annotator: User) -> None:
    """Volunteers need not wait while no model has ranked the posts."""
    waiting = unread_posts().exclude(twin_key__in=QueueEntry.objects.values("twin_key"))
    newest = waiting.exclude(_finished_by(annotator)).order_by("-pk").values_list("pk", "twin_key")
    QueueEntry.objects.bulk_create(
        [
            QueueEntry(post_id=key, twin_key=twin, rank=LAST, draw=Draw.UNRANKED)
            for key, twin in newest[:RUNNING_LOW]
        ],
        ignore_conflicts=True,
    )


def finish_assignment(*, assignment: Assignment) -> None:
    if not assignment.is_finished:
        _mark_finished(assignment, True)
        QueueEntry.objects.filter(twin_key=assignment.post.twin_key).delete()


@transaction.atomic
def pass_assignment(*, assignment: Assignment) -> None:
    """Leave a post to someone else."""
    _mark_finished(assignment, True)
    held = QueueEntry.objects.filter(post=assignment.post, leased_to=assignment.annotator)
    held.update(leased_to=None, leased_until=FREE, rank=FIRST)


def reopen_assignment(*, assignment: Assignment) -> None:
    """Make this the post that its annotator holds."""
    _mark_finished(assignment, False)
    QueueEntry.objects.filter(leased_to=assignment.annotator).update(leased_to=None, leased_until=FREE)
    QueueEntry.objects.update_or_create(
        twin_key=assignment.post.twin_key,
        defaults={
            "post": assignment.post,
            "rank": FIRST,
            "draw": assignment.draw,
            "draw_probability": assignment.draw_probability,
            "leased_to": assignment.annotator,
            "leased_until": timezone.now() + LEASE,
        },
    )


def request_second_reading(*, post: Post) -> None:
    if post.annotations.filter(is_current=True).count() == 1:
        entry = QueueEntry(post=post, twin_key=post.twin_key, rank=FIRST, draw=Draw.SECOND_READING)
        QueueEntry.objects.bulk_create([entry], ignore_conflicts=True)


def _mark_finished(assignment: Assignment, is_finished: bool) -> None:
    assignment.is_finished = is_finished
    assignment.save(update_fields=["is_finished"])
