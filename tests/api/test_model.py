import json

import pytest
from django.core.management import call_command

from annotation.models import Post
from classifier import storage
from classifier.detector import Detector
from learning.detectors import new_version
from learning.examples import as_examples
from learning.models import ModelFile
from learning.starter import starter_posts
from learning.tasks import score_posts, train_models
from triage.tasks import open_cases

SCORE, TRAINING = "/api/v1/score/", "/api/v1/training/"
TEXTS = ["Ik wil dood, ik denk elke dag aan zelfmoord.", "Wie gaat er zaterdag mee naar de markt?"]


@pytest.fixture(scope="module")
def detector():
    return Detector().fit(as_examples(starter_posts()[::8]))


@pytest.fixture
def live_model(db, settings, detector):
    settings.ENCODER = ""
    version = new_version(detector, None)
    version.is_live, version.is_starter, version.report = True, True, {}
    version.save()
    ModelFile.objects.create(version=version, content=storage.dumps(detector))
    return version


def test_text_is_scored_as_the_command_scores_it_and_not_stored(api, live_model, tmp_path, capsys):
    answer = api.post(SCORE, {"texts": TEXTS}).json()
    assert (answer["model"], answer["stage"]) == (f"Starter model {live_model.pk}", "fast")
    worrying, harmless = answer["scores"]
    assert "severe" in worrying["flags"]
    assert worrying["severe"] > harmless["severe"]
    (file := tmp_path / "posts.json").write_text(json.dumps([{"id": "a", "text": TEXTS[0]}]))
    call_command("score", file)
    printed = json.loads(capsys.readouterr().out)
    assert (printed["severe"], printed["flags"]) == (pytest.approx(worrying["severe"]), worrying["flags"])
    assert not Post.objects.exists()


def test_scoring_says_so_without_a_model_and_refuses_too_much_text(api):
    assert api.post(SCORE, {"texts": TEXTS}).json()["code"] == "no_model"
    assert "100000" in api.post(SCORE, {"texts": ["a" * 60_000] * 2}).json()["problems"]["texts"]


def test_a_pushed_post_becomes_a_case_that_names_its_model(api, live_model):
    api.post("/api/v1/posts/", {"source": "forum", "text": TEXTS[0]})
    score_posts()
    open_cases()
    [case] = api.get("/api/v1/cases/").json()["results"]
    [flag] = api.get(f"/api/v1/cases/{case['id']}/").json()["flags"]
    assert flag["post"]["text"] == TEXTS[0]
    assert flag["model"] == flag["post"]["score"]["model"] == str(live_model)


def test_training_is_started_once_and_followed_to_its_end(api, live_model):
    started = api.post(TRAINING)
    assert (started.status_code, started.json()["state"]) == (202, "pending")
    assert api.post(TRAINING).json()["id"] == started.json()["id"]
    train_models()
    ended = api.get(started["Location"]).json()
    assert (ended["state"], ended["failure"], ended["model"]) == ("failed", "no_labels", None)
    assert api.get(TRAINING).json()["results"] == [ended]
