from datetime import timedelta

import pytest

from annotation.scheme import SCHEME
from learning.experiments.work import leases
from tests.builders import annotate, make_post


@pytest.fixture(autouse=True)
def _long_leases(monkeypatch):
    """The thread that renews a lease cannot see into a test's transaction."""
    monkeypatch.setattr(leases, "LEASE", timedelta(hours=1))


@pytest.fixture(autouse=True)
def _rough_intervals(monkeypatch):
    monkeypatch.setattr("classifier.metrics._DRAWS", 40)


@pytest.fixture
def labelled(db, demo_rows):
    """Fifteen severe posts and twenty-five others."""
    severe = [row for row in demo_rows if SCHEME.labels(row["answers"])["severe"]]
    others = [row for row in demo_rows if SCHEME.labels(row["answers"])["severe"] is False]
    posts = []
    for row in severe[:15] + others[:25]:
        posts.append(make_post(row["text"]))
        annotate(posts[-1], row["answers"])
    return posts
