"""Finds authors whose posts grow more worrying without any one of them being flagged."""

from collections.abc import Sequence
from datetime import timedelta
from statistics import fmean

from annotation.models import Concern, Reason, post_time
from learning.models import Level, Score

WINDOW = timedelta(days=30)
RUN = 3
EARLIER = 10


def is_rising(risks: Sequence[float], threshold: float) -> bool:
    """The last posts each worry more than the one before and than earlier ones, and add up to a flag."""
    earlier, last = risks[:-RUN], list(risks[-RUN:])
    return (
        len(last) == RUN
        and last == sorted(set(last))
        and sum(last) >= threshold
        and last[-2] >= threshold / 4
        and (not earlier or fmean(last) >= 2 * fmean(earlier))
    )


def rising_concerns(post_keys: list[int], threshold: float) -> list[Concern]:
    scores = Score.objects.annotate(time=post_time("post__")).filter(is_live=True)
    near = scores.filter(pk__in=post_keys, severe__gte=threshold / 4, post__author__isnull=False)
    concerns = []
    # Posts are not read in the order of writing, so it is the author's newest that is looked at.
    for author in set(near.values_list("post__author", flat=True)):
        history = list(scores.filter(post__author=author).order_by("-time", "-pk")[: RUN + EARLIER])
        newest = history[0]
        risks = [score.severe for score in reversed(history) if newest.time - score.time <= WINDOW]
        if newest.raised == Level.NONE and is_rising(risks, threshold):
            concerns.append(
                Concern(
                    post_id=newest.pk,
                    reason=Reason.RISING,
                    probability=newest.severe,
                    model_version=newest.version_id,
                )
            )
    return concerns
