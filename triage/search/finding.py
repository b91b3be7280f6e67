"""Finding posts, the last received first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import F, Max, QuerySet

from annotation.coverage import is_read
from annotation.labels import resolve_labels
from annotation.models import Annotation, Post, post_time
from annotation.scheme import Labels
from triage.search.criteria import LABELS, UNLABELLED, Search
from triage.search.narrowing import parts_to_search

CANDIDATES = 40


def labels_by_twin(twin_keys: Sequence[int]) -> dict[int, Labels]:
    """Twins are annotated once, so a text's annotations count for each of its posts."""
    annotations = Annotation.objects.filter(is_current=True, post__twin_key__in=twin_keys)
    by_twin = defaultdict(list)
    for annotation in annotations.annotate(twin_key=F("post__twin_key")):
        by_twin[annotation.twin_key].append(annotation)
    return {twin: resolve_labels(found) for twin, found in by_twin.items()}


def find_posts(search: Search, *, before: int | None = None) -> Iterator[int]:
    """The keys of the matching posts. Take only as many as are needed."""
    posts = _filtered(search).order_by("-pk").values_list("pk", "twin_key")
    newest = Post.objects.aggregate(key=Max("pk"))["key"] or 0
    for part in parts_to_search(search, min(newest, before - 1) if before else newest):
        remaining = posts.filter(part)
        while candidates := dict(remaining[:CANDIDATES]):
            yield from _with_label(candidates, search.label)
            if len(candidates) < CANDIDATES:
                break
            remaining = posts.filter(part, pk__lt=min(candidates))


def _filtered(search: Search) -> QuerySet[Post]:
    start, end = search.written
    lookups = {
        "source": search.source,
        "written_at__gte": start,
        "written_at__lte": end,
        **search.scored("score__"),
    }
    posts = Post.objects.alias(written_at=post_time()).filter(
        **{lookup: value for lookup, value in lookups.items() if value is not None}
    )
    if search.label == UNLABELLED:
        return posts.exclude(is_read())
    return posts.filter(is_read(**search.said)) if search.label else posts


def _with_label(twin_by_key: dict[int, int], label: str) -> list[int]:
    """The database knows that some reader gave the label, but not whether it stands."""
    if label not in LABELS:
        return list(twin_by_key)
    task, wanted = LABELS[label]
    labels = labels_by_twin(list(twin_by_key.values()))
    return [key for key, twin in twin_by_key.items() if labels.get(twin, {}).get(task) is wanted]
