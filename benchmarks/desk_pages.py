"""The staff's pages over HTTP, with many open cases."""

import random
import time

import urllib3
from django.conf import settings
from django.db import transaction
from django.test import Client

from accounts.models import Role
from annotation.concerns import raise_concerns
from annotation.models import Concern, Reason, Source, Unscored
from annotation.posts import NewPost, store_posts
from annotation.work.bulk import batches
from benchmarks.stack import report
from learning.models import ModelVersion, Score, Stage
from learning.starter import starter_posts
from tests.builders import make_user
from tests.centre import Centre, eventually
from triage.models import Case

POSTS_PER_AUTHOR = 3


def open_cases(count: int) -> None:
    """The posts get made-up scores, to spare the encoder; the real worker opens their cases."""
    chance, texts = random.Random(1), [post.text for post in starter_posts()]
    source, version = Source.objects.create(name="crowded"), ModelVersion.live()
    for authors in batches(range(count), 150):
        posts = [
            NewPost(chance.choice(texts), f"{author}-{number}", f"author{author}")
            for author in authors
            for number in range(POSTS_PER_AUTHOR)
        ]
        with transaction.atomic():
            keys = sorted(store_posts(source=source, posts=posts))
            Unscored.objects.filter(pk__in=keys).delete()
            scored = {"version": version, "stage": Stage.DEEP, "is_live": True, "relevant": 1, "high": 0}
            Score.objects.bulk_create(Score(post_id=key, severe=chance.random(), **scored) for key in keys)
            raise_concerns(
                Concern(
                    post_id=key,
                    reason=chance.choice([Reason.HIGH, Reason.SEVERE, Reason.RISING]),
                    probability=chance.random(),
                    model_version=version.pk,
                )
                for key in keys[::POSTS_PER_AUTHOR]
            )
    eventually(lambda: not Concern.objects.exists(), 600)


def measure(centre: Centre, *, cases: int, views: int) -> None:
    started = time.perf_counter()
    open_cases(cases)
    keys = list(Case.objects.values_list("pk", flat=True))
    print(f"{len(keys)} cases opened in {time.perf_counter() - started:.0f} s")
    browser = Client()
    browser.force_login(make_user(Role.STAFF))
    login = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}"}

    def view(path: str) -> float:
        started = time.perf_counter()
        response = urllib3.request("GET", centre.address + path, headers=login, redirect=False)
        assert response.status == 200, f"{path} answered {response.status}"
        return time.perf_counter() - started

    for name, paths in {
        "desk page": ["/desk/"] * views,
        "case page": [f"/desk/cases/{key}/" for key in random.Random(2).choices(keys, k=views)],
        "notices": ["/status/"] * views,
    }.items():
        report(name, [view(path) for path in paths])
