"""Sending posts up to staff."""

from collections.abc import Iterable

from django.db.models import QuerySet

from annotation.models import Annotation, Concern, Post
from annotation.scheme import SCHEMES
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
        for reason in SCHEMES[annotation.scheme_version].concerns(annotation.answers)
        for key in posts.values_list("pk", flat=True)
    )


def raise_inherited_concerns(*, post_keys: list[int]) -> None:
    """New posts inherit what readers have said about their twins."""
    posts = Post.objects.filter(pk__in=post_keys)
    readings = Annotation.objects.filter(is_current=True, post__twin_key__in=posts.values("twin_key"))
    for annotation in readings.select_related("post"):
        raise_annotated_concerns(annotation=annotation, posts=posts.filter(twin_key=annotation.post.twin_key))
