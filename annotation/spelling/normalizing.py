"""The centre's normalizer. It is loaded when first needed, so that no process starts slower for it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import Count, F, Max
from django.db.models.functions import Greatest, Substr

from annotation.models import Post
from annotation.spelling.models import LONGEST, Correction
from classifier.normalizer.edits import Edit

if TYPE_CHECKING:
    from classifier.normalizer.pipeline import Normalizer

CONTEXT = 50  # characters


def is_dutch() -> bool:
    return settings.POST_LANGUAGE == "nl"


def normalizer(until: int | None = None) -> "Normalizer":
    """With all corrections, or those up to a key; 0 needs no database."""
    from classifier.normalizer.pipeline import built_in

    if until == 0:
        return built_in()
    corrections = Correction.objects.all() if until is None else Correction.objects.filter(pk__lte=until)
    state = corrections.aggregate(key=Max("pk"), count=Count("pk"), time=Max("created_at"))
    return _corrected(*state.values()) if state["count"] else built_in()


@lru_cache(maxsize=2)
def _corrected(until: int, *state: object) -> "Normalizer":
    from classifier.normalizer.corrections import Correction as Lesson
    from classifier.normalizer.pipeline import built_in

    nearby = Substr("post__text", Greatest(F("start") - CONTEXT, 0) + 1, LONGEST + 2 * CONTEXT)
    rows = (
        Correction.objects.filter(pk__lte=until)
        .order_by("pk")
        .values_list(nearby, "start", "end", "standard")
    )
    lessons = []
    for text, start, end, standard in rows:
        first = min(start, CONTEXT)
        last = first + end - start
        if text[first:last].strip():
            lessons.append(Lesson(text[:first], text[first:last], standard, text[last:]))
    return built_in().corrected(lessons, edition=until)


def edits_of(posts: Sequence[Post]) -> list[list[Edit]]:
    """For each post, the normalizer's edits with the post's own corrections laid over them."""
    if not (posts and is_dutch()):
        return [[] for _post in posts]
    corrected = defaultdict(list)
    rows = Correction.objects.filter(post__in=posts).order_by("pk")
    for key, start, end, standard in rows.values_list("post", "start", "end", "standard"):
        corrected[key].append(Edit(start, end, standard))
    current = normalizer()
    return [_overlaid(post.text, current.edits(post.text), corrected[post.pk]) for post in posts]


def _overlaid(text: str, edits: list[Edit], corrections: list[Edit]) -> list[Edit]:
    for new in corrections:
        edits = [new, *(old for old in edits if old.end <= new.start or new.end <= old.start)]
    return sorted(edit for edit in edits if text[edit.start : edit.end] not in ("", edit.standard))
