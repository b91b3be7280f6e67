"""Real models, trained in a moment."""

import json

import pytest
from django.conf import settings as configured

from learning import runs
from learning.models import ModelVersion
from learning.tasks import train_models


@pytest.fixture(scope="session")
def small_assets(tmp_path_factory):
    """A tenth of the starter corpus, so that training takes a moment."""
    assets = tmp_path_factory.mktemp("assets")
    files = sorted((configured.ASSETS / "fixtures/starter").glob("*.jsonl"))
    (assets / "fixtures/starter").mkdir(parents=True)
    lines = [line for path in files for line in path.read_bytes().splitlines()]
    (assets / "fixtures/starter/small.jsonl").write_bytes(b"\n".join(lines[::10]))
    return assets


@pytest.fixture(scope="session")
def demo_rows():
    return [
        json.loads(line) for line in (configured.ASSETS / "fixtures/demo.jsonl").read_bytes().splitlines()
    ]


@pytest.fixture
def retrain(db, settings, small_assets):
    settings.ASSETS = small_assets

    def run():
        run = runs.request_run()
        train_models()
        run.refresh_from_db()
        return run

    return run


@pytest.fixture
def starter(retrain, settings):
    """A live starter model that has only the fast stage."""
    settings.ENCODER = ""
    retrain()
    return ModelVersion.live()


@pytest.fixture
def deep_starter(retrain):
    retrain()
    return ModelVersion.live()
