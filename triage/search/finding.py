"""Finding posts, the last received first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time

from django.db.models import F, Max, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from annotation.labels import resolve_labels
from annotation.models import Annotation, Post, Source
from annotation.scheme import Labels
from triage.search.index import matching
from triage.search.words import Term

# A common word fills a page from the newest posts alone, so each range of keys is larger than the last.
FIRST_RANGE, GROWTH = 5_000, 8
CANDIDATES = 100

LABELLED, UNLABELLED = "labelled", "unlabelled"
LABELS = {
    "high": ("high", True),
    "severe": ("severe", True),
    "relevant": ("relevant", True),
    "not_severe": ("severe", False),
    "not_relevant": ("relevant", False),
}


@dataclass(kw_only=True, repr=False)
class Search:
    words: list[Term] = field(default_factory=list)
    source: Source | None = None
    since: date | None = None
    until: date | None = None
    task: str = "severe"
    at_least: float | None = None  # percent
    at_most: float | None = None
    label: str = ""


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
    last, size = min(newest, before - 1) if before else newest, FIRST_RANGE
    while last > 0:
        first = max(last - size, 1) if search.words else 1
        if search.words:
            in_range = posts.filter(pk__in=matching(search.words, first=first, last=last))
        else:
            in_range = posts.filter(pk__lte=last)
        candidates = dict(in_range[:CANDIDATES])
        yield from _with_label(candidates, search.label)
        last = (min(candidates) if len(candidates) == CANDIDATES else first) - 1
        size *= GROWTH


def _filtered(search: Search) -> QuerySet[Post]:
    zone = timezone.get_current_timezone()
    lookups = {
        "source": search.source,
        "written_at__gte": search.since and datetime.combine(search.since, time.min, zone),
        "written_at__lte": search.until and datetime.combine(search.until, time.max, zone),
        f"score__{search.task}__gte": None if search.at_least is None else search.at_least / 100,
        f"score__{search.task}__lte": None if search.at_most is None else search.at_most / 100,
    }
    posts = Post.objects.alias(written_at=Coalesce("posted_at", "received_at")).filter(
        **{lookup: value for lookup, value in lookups.items() if value is not None}
    )
    said = dict([LABELS[search.label]]) if search.label in LABELS else {}
    annotated = Annotation.objects.filter(is_current=True, **said).values("post__twin_key")
    if search.label == UNLABELLED:
        return posts.exclude(twin_key__in=annotated)
    return posts.filter(twin_key__in=annotated) if search.label else posts


def _with_label(twin_by_key: dict[int, int], label: str) -> list[int]:
    """The database knows that some reader gave the label, but not whether it stands."""
    if label not in LABELS:
        return list(twin_by_key)
    task, wanted = LABELS[label]
    labels = labels_by_twin(list(twin_by_key.values()))
    return [key for key, twin in twin_by_key.items() if labels.get(twin, {}).get(task) is wanted]
