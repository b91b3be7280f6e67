import pytest

from learning.models import ModelVersion, Score
from tests.builders import UNRELATED, about_author, annotate, make_post
from tests.quality.readers import read
from tests.queries import count_page_queries

SEVERE = about_author("intermediate")


@pytest.fixture
def version(db):
    return ModelVersion.objects.create(is_live=True, is_starter=True, thresholds={}, report={})


@pytest.fixture
def scored(version):
    def score(severe, *answers):
        post = make_post()
        Score.objects.create(post=post, version=version, is_live=True, relevant=severe, severe=severe, high=0)
        read(*answers, post=post)
        return post

    return score


@pytest.fixture
def listed(client_of, staff):
    return lambda: client_of(staff).get("/quality/second-look/")


def test_possible_misses_come_before_possible_false_alarms(scored, listed):
    false_alarm, miss, surer_miss = scored(0.01, SEVERE), scored(0.85, UNRELATED), scored(0.95, UNRELATED)
    scored(0.7, UNRELATED), scored(0.3, SEVERE), scored(0.9, UNRELATED, SEVERE)
    rows = listed().context["rows"]
    assert [post for post, _, _ in rows] == [surer_miss, miss, false_alarm]
    assert {doubt.task.id for _, doubt, _ in rows} == {"severe"}


def test_what_staff_decided_and_what_is_held_out_is_left_alone(scored, listed, staff):
    annotate(scored(0.9, UNRELATED), UNRELATED, annotator=staff, origin="adjudication")
    annotate(scored(0.9, UNRELATED), UNRELATED, annotator=staff, draw="held_out", draw_probability=0.1)
    assert "contradicts no label strongly" in listed().text


def test_the_list_names_the_model_and_whether_it_learned_from_the_post(scored, listed, version):
    version.training_posts.add(scored(0.9, UNRELATED))
    scored(0.85, UNRELATED)
    response = listed()
    assert [is_learned for _, _, is_learned in response.context["rows"]] == [True, False]
    assert f"Starter model {version.pk} gives it a chance of 90%" in response.text


def test_a_longer_list_takes_no_more_queries(scored, client_of, staff):
    scored(0.9, UNRELATED)
    few = count_page_queries(client_of(staff), "/quality/second-look/")
    for _ in range(5):
        scored(0.9, UNRELATED)
    assert count_page_queries(client_of(staff), "/quality/second-look/") == few
