import pytest

from annotation.models import Draw, QueueEntry
from annotation.practice import skip_practice
from annotation.quality.models import QualityPolicy
from tests.builders import make_post


@pytest.fixture(autouse=True)
def _nothing_is_read_twice_by_chance(db):
    QualityPolicy(pk=1, second_reading_share=0).save()


@pytest.fixture
def volunteer(volunteer):
    skip_practice(user=volunteer)
    return volunteer


@pytest.fixture
def queued(db):
    """Queues posts in the order given: texts, or a number of them."""

    def queue(*texts, count=0, draw=Draw.UNCERTAIN, **fields):
        posts = [make_post(text) for text in [*texts, *[None] * count]]
        for post in posts:
            QueueEntry.objects.create(post=post, twin_key=post.twin_key, rank=post.pk, draw=draw, **fields)
        return posts

    return queue


@pytest.fixture
def bench_of(page_of):
    def open_bench(user, **options):
        page = page_of(user, **options)
        page.set_default_timeout(10_000)
        page.wait_for_selector("#bench:visible, #empty:visible")
        return page

    return open_bench
