"""Handing posts to volunteers, one person a post."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from annotation.coverage import unread_posts
from annotation.models import Annotation, Assignment, Draw, Post, QueueEntry
from annotation.suggestions import suggestion_for
from annotation.work.doorbell import ring
from annotation.work.leases import FREE, claim

LEASE = timedelta(minutes=30)
RUNNING_LOW = 20
SPARE = 3  # the last free posts are left for whoever has none, not held in reserve
SECOND_READING_EVERY = 3
FIRST, LAST = -1, 1_000_000  # ranks outside those that the model gives
SECOND = Q(draw=Draw.SECOND_READING)


def next_assignments(*, annotator: User, is_spared: bool) -> list[Assignment]:
    """The post to read now and, if the queue can spare it, the one after, both under a fresh lease."""
    while True:
        free = _free_for(annotator)
        # Nothing is known about an unranked post, so it is not for someone who has had enough today.
        is_low = not is_spared and not _has_spare(free.exclude(SECOND))
        is_topped_up = is_low and _queue_newest(annotator)
        held = _hold_posts(annotator, free, is_spared)
        if held or not is_topped_up:  # or else others took them all first
            return held


def _finished_by(annotator: User) -> Exists:
    # Nested, not joined: SQLite would go through all of this person's assignments for each entry.
    done = Assignment.objects.filter(annotator=annotator, is_finished=True, post=OuterRef("pk"))
    return Exists(Post.objects.filter(Exists(done), twin_key=OuterRef("twin_key")))


def _free_for(annotator: User) -> QuerySet[QueueEntry]:
    return QueueEntry.objects.filter(~_finished_by(annotator), leased_until__lt=timezone.now())


def _has_spare(entries: QuerySet[QueueEntry]) -> bool:
    return entries[SPARE:].exists()


def _queue_newest(annotator: User) -> bool:
    """Volunteers need not wait while no model has ranked the posts."""
    waiting = unread_posts().exclude(twin_key__in=QueueEntry.objects.values("twin_key"))
    newest = waiting.exclude(_finished_by(annotator)).order_by("-pk").values_list("pk", "twin_key")
    entries = [
        QueueEntry(post_id=key, twin_key=twin, rank=LAST, draw=Draw.UNRANKED)
        for key, twin in newest[:RUNNING_LOW]
    ]
    return bool(QueueEntry.objects.bulk_create(entries, ignore_conflicts=True))


@transaction.atomic
def _hold_posts(annotator: User, free: QuerySet[QueueEntry], is_spared: bool) -> list[Assignment]:
    User.objects.select_for_update(no_key=True).only("pk").get(pk=annotator.pk)  # two tabs get the same posts
    leased = QueueEntry.objects.filter(leased_to=annotator)
    if is_spared:
        undone = Annotation.objects.filter(annotator=annotator, post=OuterRef("post"))
        leased.filter(~Exists(undone), is_worrying=True).update(leased_to=None, leased_until=FREE)
        free = free.filter(is_worrying=False).exclude(draw=Draw.UNRANKED)
    renew_leases(annotator=annotator)
    own = Assignment.objects.filter(annotator=annotator, is_finished=False, post__in=leased.values("post"))
    held = list(own.select_related("post__author", "annotator").order_by("served_at")[:2])
    while not held or (len(held) == 1 and _has_spare(free)):
        entry = _take_lease(annotator, free)
        if entry is None:
            break
        if entry.draw != Draw.SECOND_READING and _current_readings(entry.twin_key).exists():
            entry.delete()  # it was labelled while it waited, as by an import
        else:
            held.append(_serve(entry, annotator))
    if not QueueEntry.objects.filter(rank__gt=FIRST, rank__lt=LAST)[RUNNING_LOW:].exists():
        ring("learning.tasks.refill_queue")
    return held


def _current_readings(twin_key: int) -> QuerySet[Annotation]:
    return Annotation.objects.filter(is_current=True, post__twin_key=twin_key)


def renew_leases(*, annotator: User) -> None:
    QueueEntry.objects.filter(leased_to=annotator).update(leased_until=timezone.now() + LEASE)


def release_leases(*, annotator: User) -> None:
    QueueEntry.objects.filter(leased_to=annotator).update(leased_to=None, leased_until=FREE)


def _take_lease(annotator: User, free: QuerySet[QueueEntry]) -> QueueEntry | None:
    """Second readings rank first, but take turns with the rest for as long as there is any."""
    lately = Assignment.objects.filter(annotator=annotator).order_by("-served_at")[: SECOND_READING_EVERY - 1]
    has_had_one = Draw.SECOND_READING in lately.values_list("draw", flat=True)
    for entries in (free.exclude(SECOND), free) if has_had_one else (free,):
        if keys := claim(entries.order_by("rank", "pk"), count=1, duration=LEASE, leased_to=annotator):
            return QueueEntry.objects.select_related("post__author").get(pk=keys[0])
    return None


def _serve(entry: QueueEntry, annotator: User) -> Assignment:
    suggestion = suggestion_for(entry)
    return Assignment.objects.update_or_create(
        post=entry.post,
        annotator=annotator,
        origin=Annotation.Origin.VOLUNTEER,
        defaults={
            "draw": entry.draw,
            "draw_probability": entry.draw_probability,
            "is_worrying": entry.is_worrying,
            "served_at": timezone.now(),
            "suggestion": suggestion,
            **({"is_blind": False} if suggestion else {}),
        },
    )[0]


def request_second_reading(*, post: Post, is_worrying: bool = False) -> None:
    if _current_readings(post.twin_key).exclude(origin=Annotation.Origin.OUTCOME).count() == 1:
        entry = QueueEntry(
            post=post, twin_key=post.twin_key, rank=FIRST, draw=Draw.SECOND_READING, is_worrying=is_worrying
        )
        QueueEntry.objects.bulk_create([entry], ignore_conflicts=True)
