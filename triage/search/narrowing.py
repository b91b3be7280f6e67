"""Where a search looks.

What is common fills a page from the newest posts alone, and what is rare is best looked up. A database cannot
tell the two apart, so that choice is made here.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet

from annotation.coverage import posts_read
from annotation.models import Annotation
from annotation.work.bulk import batches
from learning.models.scores import LIKELY, Score
from triage.search.criteria import UNLABELLED, Search
from triage.search.index import holds, is_matching
from triage.search.index.stretches import stretches_holding
from triage.search.models import Stretch

FIRST_RANGE, GROWTH = 2_000, 8  # each range of keys is larger than the last
FEW = 5_000


def parts_to_search(search: Search, last: int) -> Iterator[Q]:
    """Conditions that each take a part of the posts with the words, the newest part first."""
    has_words = Q(holds(search.words)) if search.words else Q()
    if (few := _few_keys(search)) is not None:
        for keys in batches(sorted((key for key in few if key <= last), reverse=True)):
            yield Q(has_words, pk__in=keys)
        return
    for first, end in _ranges(search, last):
        if search.words and end - first > FIRST_RANGE:
            yield Q(is_matching(search.words, first=first, last=end))
        else:
            yield Q(has_words, pk__range=(first, end))


def _few_keys(search: Search) -> list[int] | None:
    """If the score or the label leaves only a few posts, keys among which they all are."""
    scores, low, high = Score.objects.filter(**search.scored()), search.at_least, search.at_most
    rare: list[QuerySet[Any]] = []
    # A narrower task's probability is never above a broader one's, so two indexes serve all three.
    if low and search.task != "relevant":
        rare.append(scores.filter(severe__gte=low / 100))
    elif low and low / 100 >= LIKELY:
        rare.append(scores.filter(relevant__gte=LIKELY))
    elif high is not None and search.task != "high":
        rare.append(scores.filter(severe__lte=high / 100))
    if search.label not in ("", UNLABELLED) and not Annotation.objects.filter(**search.said)[FEW:].exists():
        rare.append(posts_read(**search.said))
    found = (list(rows.values_list("pk", flat=True)[: FEW + 1]) for rows in rare)
    return next((keys for keys in found if len(keys) <= FEW), None)


def _ranges(search: Search, last: int) -> Iterator[tuple[int, int]]:
    """The first and last key of each. They leap over the posts of other sources and other days."""
    where = (search.source, *search.written)
    numbers = stretches_holding(*where) if any(where) else range(last // Stretch.KEYS + 1)
    starts, size = sorted(number * Stretch.KEYS for number in numbers), FIRST_RANGE
    while starts := starts[: bisect_right(starts, last)]:
        last = min(last, starts[-1] + Stretch.KEYS - 1)
        first = max(last - size, starts[bisect_right(starts, last - size - Stretch.KEYS)])
        yield first, last
        last, size = first - 1, size * GROWTH
