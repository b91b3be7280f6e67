"""Real Celery workers, on the test's database and with a broker of their own."""

import os
from urllib.parse import urlsplit

import pytest
from django.db import connection

from annotation.work.leases import FREE
from tests.centre import eventually
from tests.experiments.steps import finished, fresh, outcome, start
from tests.workers import megabytes, worker


@pytest.fixture
def _rough_intervals():
    """Not here: the workers draw them in full."""


def worker_in(home):
    database = connection.settings_dict["NAME"]
    own = {"VANGNET_HOME": str(home), "CELERY_BROKER_URL": ""}
    (home / "broker").mkdir(parents=True)
    if url := os.environ.get("DATABASE_URL"):
        own["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{database}").geturl()
    else:
        (home / "vangnet.sqlite3").symlink_to(database)
    return worker("experiments", **own)


def test_a_killed_workers_search_is_resumed_to_the_same_result_and_an_idle_worker_is_small(
    transactional_db, labelled, tmp_path
):
    size = {"population": 16, "generations": 6}
    undisturbed = outcome(finished(start(**size), threads=2))
    experiment = start(**size)
    with worker_in(tmp_path / "first") as group:
        eventually(lambda: fresh(experiment).history, seconds=120)
        busy = megabytes(group)
    assert fresh(experiment).state == "searching"

    for rows in (experiment.candidates, experiment.errands):
        rows.update(leased_until=FREE)  # the lease runs out
    with worker_in(tmp_path / "second") as group:
        eventually(lambda: not fresh(experiment).is_under_way)
        eventually(lambda: megabytes(group) < busy / 2)
    assert outcome(experiment) == undisturbed
    assert fresh(experiment).scored == len(undisturbed[0])
