"""Sending posts up to staff."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.models import Annotation, Assignment, Concern, Post
from annotation.work.bulk import BATCH
from annotation.work.doorbell import ring


def raise_concerns(concerns: Iterable[Concern]) -> None:
    if Concern.objects.bulk_create(concerns, batch_size=BATCH):
        ring("triage.tasks.open_cases")


def raise_annotated_concerns(*, annotation: Annotation, posts: QuerySet[Post]) -> None:
    """Twins are annotated once and triaged each, so a reading speaks for all of these posts."""
    raise_concerns(
        Concern(
            post_id=key,
            reason=reason,
            annotation=annotation,
            evidence=annotation.spans if key == annotation.post_id else [],
        )
        for reason in annotation.reasons
        for key in posts.values_list("pk", flat=True)
    )


def raise_inherited_concerns(*, post_keys: list[int]) -> None:
    """New posts inherit what readers have said about their twins."""
    posts = Post.objects.filter(pk__in=post_keys)
    readings = Annotation.objects.filter(is_current=True, post__twin_key__in=posts.values("twin_key"))
    for annotation in readings.select_related("post"):
        raise_annotated_concerns(annotation=annotation, posts=posts.filter(twin_key=annotation.post.twin_key))


@transaction.atomic
def raise_abandoned_concerns() -> None:
    """A reader whom a post upsets may well stop before they have saved what they saw in it."""
    due = Assignment.objects.filter(draft_due_at__lte=timezone.now())
    for assignment in due.select_for_update(skip_locked=True):
        twins = Post.objects.filter(twin_key=assignment.post.twin_key).values_list("pk", flat=True)
        raise_concerns(
            Concern(post_id=key, reason=reason) for reason in assignment.unsent_reasons for key in twins
        )
        assignment.draft_due_at = None
        assignment.save(update_fields=["draft_due_at"])
