"""The sentence encoder, and its stored readings."""

import time
from collections.abc import Callable, Sequence
from functools import lru_cache

from django.conf import settings

from annotation.models import Post
from annotation.work.bulk import batches
from classifier.encoder import Encoder, EncoderUnavailable
from learning.models import Reading

RETRY_SECONDS = 300
ENCODING_BATCH = 128

Progress = Callable[[float], None]


def available_encoder() -> Encoder | None:
    """The configured encoder, unless it is switched off or could not be fetched a moment ago."""
    if not settings.ENCODER:
        return None
    return _load_or_none(settings.ENCODER, int(time.monotonic() // RETRY_SECONDS))


@lru_cache(maxsize=1)
def _load_or_none(source: str, period: int) -> Encoder | None:
    try:
        return _load(source)
    except EncoderUnavailable:
        return None


@lru_cache(maxsize=1)
def _load(source: str) -> Encoder:
    return Encoder.load(settings.CACHE, source)


def read_texts(encoder: Encoder, texts: Sequence[str], progress: Progress) -> list[bytes]:
    readings: list[bytes] = []
    for batch in batches(texts, ENCODING_BATCH):
        readings += encoder.read(batch)
        progress(len(readings) / len(texts))
    return readings


def stored_readings(encoder_name: str, posts: Sequence[Post]) -> dict[int, bytes]:
    found = Reading.objects.filter(encoder=encoder_name).values_list("post", "vectors")
    return {key: bytes(vectors) for batch in batches(posts) for key, vectors in found.filter(post__in=batch)}


def read_posts(
    encoder: Encoder, posts: Sequence[Post], progress: Progress = lambda share: None
) -> list[bytes]:
    """Each post's reading: the stored one, or a new one that is stored now."""
    readings = stored_readings(encoder.name, posts)
    for batch in batches([post for post in posts if post.pk not in readings], ENCODING_BATCH):
        readings.update(
            zip((post.pk for post in batch), encoder.read([post.text for post in batch]), strict=True)
        )
        new = [Reading(post=post, encoder=encoder.name, vectors=readings[post.pk]) for post in batch]
        Reading.objects.bulk_create(new, ignore_conflicts=True)
        progress(len(readings) / len(posts))
    return [readings[post.pk] for post in posts]
