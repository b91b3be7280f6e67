"""What the live model's thresholds cost and miss on the centre's own stream."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from math import sqrt

from django.db.models import Count, Max, Min, Q
from django.utils import timezone

from annotation.coverage import posts_read
from annotation.labels import resolve_labels
from annotation.models import Annotation, Draw, post_time
from learning.models import RECALLS, Level, ModelVersion, Score

STREAM_WINDOW = timedelta(days=14)
Z = 1.96


@dataclass
class Missed:
    """Severe posts that lie unflagged and unread, with a 95% interval."""

    sampled: int
    found: int
    among: int
    value: float
    low: float
    high: float


def estimate_missed() -> Missed | None:
    drawn = Annotation.objects.filter(is_current=True, draw=Draw.HELD_OUT, post__score__raised=Level.NONE)
    readings = defaultdict(list)
    for one in Annotation.objects.filter(is_current=True, post__in=drawn.values("post")).defer("spans"):
        readings[one.post_id].append(one)
    sample = [
        (1 / chance, label)
        for post, chance in drawn.values_list("post", "draw_probability")
        if chance and (label := resolve_labels(readings[post])["severe"]) is not None
    ]
    if not sample:
        return None
    total = sum(weight for weight, _ in sample)
    share = sum(weight for weight, is_severe in sample if is_severe) / total
    # Wilson's interval on Kish's effective sample size: it stays honest when none were found.
    size = total**2 / sum(weight**2 for weight, _ in sample)
    middle = (share + Z**2 / (2 * size)) / (1 + Z**2 / size)
    margin = Z * sqrt(share * (1 - share) / size + Z**2 / (4 * size**2)) / (1 + Z**2 / size)
    among = (
        Score.objects.filter(raised=Level.NONE).count()
        - posts_read().filter(score__raised=Level.NONE).count()
    )
    found = sum(is_severe for _, is_severe in sample)
    return Missed(
        len(sample), found, among, share * among, max(0, middle - margin) * among, (middle + margin) * among
    )


def flags_per_day(version: ModelVersion, task: str) -> dict[int, float | None]:
    """By recall: how many recent live posts a day were over that recall's threshold."""
    now = timezone.now()
    recent = Score.objects.annotate(written=post_time("post__")).filter(
        is_live=True, post__received_at__gte=now - STREAM_WINDOW, written__lte=now
    )
    last = recent.aggregate(last=Max("written"))["last"]
    if last is None:
        return dict.fromkeys(RECALLS)
    thresholds = version.thresholds[version.last_stage][task]
    # One post from long ago would spread the flags over all the days in between.
    counts = recent.filter(written__gte=last - STREAM_WINDOW).aggregate(
        first=Min("written"),
        **{
            f"at_{recall}": Count("pk", filter=Q(**{f"{task}__gte": thresholds[str(recall)]}))
            for recall in RECALLS
        },
    )
    days = max(1, (last - counts["first"]) / timedelta(days=1))
    return {recall: counts[f"at_{recall}"] / days for recall in RECALLS}
