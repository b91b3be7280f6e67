"""Fills the annotation queue: mostly by the chosen strategy, partly at random to measure the model."""

import random
from itertools import pairwise
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.coverage import posts_read, unread_posts
from annotation.models import Draw, Post, QueueEntry, Suggestion
from annotation.queue import FIRST
from annotation.work.attempts import unreadable_posts
from classifier.strategies import choose
from learning.corpus import labelled_posts
from learning.detectors import detector_of
from learning.encoding import stored_readings
from learning.examples import as_examples
from learning.models import ModelVersion, Score, Strategy
from learning.suggestions import suggestions_for

QUEUE_LENGTH = 200
HELD_OUT_EVERY = 5
BAND_EDGES = (0, 0.01, 0.1, 0.5, 1.01)  # of the probability of `severe`
POOL_PART = 500


def refill(version: ModelVersion, strategy: Strategy) -> None:
    replaceable = QueueEntry.objects.filter(leased_until__lt=timezone.now()).exclude(rank=FIRST)
    staying = QueueEntry.objects.exclude(pk__in=replaceable).values("twin_key")
    posts = unread_posts().filter(score__isnull=False).exclude(twin_key__in=staying).only("twin_key", "text")
    unreadable = Post.objects.filter(pk__in=unreadable_posts())
    posts = posts.exclude(pk__in=unreadable)
    bands = _keys_by_band(barred=[posts_read(), Post.objects.filter(twin_key__in=staying), unreadable])
    chosen = _by_strategy(version, strategy, posts, _sample(np.concatenate(bands), POOL_PART))
    drawn = _at_random(bands, max(1, len(chosen) // (HELD_OUT_EVERY - 1)))
    held_out = {entry.twin_key for entry in drawn}
    entries = [entry for entry in chosen if entry.twin_key not in held_out]
    for number, entry in enumerate(drawn, 1):
        entries.insert(number * HELD_OUT_EVERY - 1, entry)
    suggestions = suggestions_for([entry.post_id for entry in entries])
    worrying = {suggestion.post_id for suggestion in suggestions}
    for rank, entry in enumerate(entries):
        entry.rank, entry.is_worrying = rank, entry.post_id in worrying
    with transaction.atomic():
        replaceable.delete()
        Suggestion.objects.all().delete()  # a post that has been served keeps a copy of its own
        Suggestion.objects.bulk_create(suggestions)
        # Some may have been annotated while these were being chosen.
        still_unread = set(
            unread_posts().filter(pk__in=[e.post_id for e in entries]).values_list("pk", flat=True)
        )
        QueueEntry.objects.bulk_create(
            [e for e in entries if e.post_id in still_unread], ignore_conflicts=True
        )


def _keys_by_band(*, barred: list[QuerySet[Post]]) -> list[np.ndarray]:
    """Read off the index of scores, which is far quicker than having the database shuffle posts."""

    def keys(rows: QuerySet[Any]) -> np.ndarray:
        return np.fromiter(rows.values_list("pk", flat=True).iterator(), np.int64)

    unwanted = np.concatenate([keys(posts) for posts in barred])
    bands = (
        keys(Score.objects.filter(severe__gte=low, severe__lt=high)) for low, high in pairwise(BAND_EDGES)
    )
    return [band[np.isin(band, unwanted, invert=True)] for band in bands]


def _by_strategy(
    version: ModelVersion, strategy: Strategy, posts: QuerySet[Post], sample: list[Post]
) -> list[QueueEntry]:
    parts = [sample]
    if strategy != Strategy.RANDOM:
        parts += [
            list(posts.order_by("-score__severe")[:POOL_PART]),
            list(posts.filter(score__severe__gte=0.5).order_by("score__severe")[:POOL_PART]),
            list(posts.filter(score__severe__lt=0.5).order_by("-score__severe")[: 2 * POOL_PART]),
        ]
    pool = list({post.twin_key: post for part in parts for post in part}.values())
    if not pool:
        return []
    readings = stored_readings(version, pool)
    implicit = None
    if strategy == Strategy.RESEMBLING:
        found = [
            item
            for item in labelled_posts(severe=True)
            if item.labels["severe"] and not item.draw_probability
        ]
        implicit = as_examples([item for item in found if "wording:indirect" in item.details])
    picks = choose(
        strategy.value,
        detector_of(version),
        [post.text for post in pool],
        [readings[post.pk] for post in pool] if len(readings) == len(pool) else None,
        min(len(pool), QUEUE_LENGTH - QUEUE_LENGTH // HELD_OUT_EVERY),
        implicit_positives=implicit if implicit and implicit.texts else None,
        seed=random.getrandbits(32),
    )
    return [QueueEntry(post=pool[pick], twin_key=pool[pick].twin_key, draw=strategy.value) for pick in picks]


def _at_random(bands: list[np.ndarray], count: int) -> list[QueueEntry]:
    """Each draw picks a score band and then a post in it, so that rare worrying posts are drawn too."""
    filled = [(len(band), _sample(band, count)) for band in bands if len(band)]
    entries = []
    for size, sample in random.choices(filled, k=count) if filled else []:
        if sample:
            post, chance = sample.pop(), 1 / (len(filled) * size)
            entries.append(
                QueueEntry(post=post, twin_key=post.twin_key, draw=Draw.HELD_OUT, draw_probability=chance)
            )
    return entries


def _sample(among: np.ndarray, count: int) -> list[Post]:
    keys = [int(among[place]) for place in random.sample(range(len(among)), min(count, len(among)))]
    found = Post.objects.only("twin_key", "text").in_bulk(keys)
    return [found[key] for key in keys if key in found]
