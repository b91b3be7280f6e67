"""Annotations by text. Twins share their readings."""

from collections import defaultdict
from typing import Any

from django.db.models import Count, F, QuerySet

from annotation.models import Annotation


def current_annotations() -> QuerySet[Annotation]:
    return Annotation.objects.filter(is_current=True)


def read_repeatedly(annotations: QuerySet[Annotation]) -> QuerySet[Any]:
    """The twin keys of the texts that have several of these annotations, as a subquery."""
    counted = annotations.values("post__twin_key").annotate(readings=Count("pk"))
    return counted.filter(readings__gt=1).values("post__twin_key")


def by_text(annotations: QuerySet[Annotation]) -> list[list[Annotation]]:
    """A list for each text, the oldest annotation first."""
    texts: dict[int, list[Annotation]] = defaultdict(list)
    for annotation in annotations.annotate(twin_key=F("post__twin_key")).order_by("pk"):
        texts[annotation.twin_key].append(annotation)
    return list(texts.values())


def with_twins(annotations: QuerySet[Annotation]) -> list[list[Annotation]]:
    """For each text among these annotations, all that is said about it."""
    return by_text(current_annotations().filter(post__twin_key__in=annotations.values("post__twin_key")))
