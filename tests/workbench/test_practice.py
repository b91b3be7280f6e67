import pytest
from django.urls import reverse
from django.utils import translation

from annotation.models import Annotation, Assignment, Concern
from annotation.practice import exercises
from annotation.scheme import SCHEME, validate
from tests.builders import UNRELATED, about_author, make_user


@pytest.fixture
def newcomer(client_of):
    return client_of(make_user())


def answer(client, number, answers):
    address = reverse("answer_exercise", args=[number])
    return client.post(address, {"answers": answers}, content_type="application/json")


def feedback(client, number, answers):
    return client.get(answer(client, number, answers).json()["go_to"])


def test_the_exercises_follow_the_scheme_in_both_languages_and_cover_every_severity():
    with translation.override("nl"):
        dutch = exercises()
    for one in dutch + exercises():
        validate(SCHEME, text=one.text, answers=one.answers, spans=one.spans)
    assert len({one.explanation for one in dutch + exercises()}) == 2 * len(dutch)
    severities = {level for one in dutch for level in one.answers.get("severity", ())}
    assert severities == {"low", "intermediate", "high"}


def test_a_newcomer_is_offered_the_round_before_any_real_post_and_may_skip_it(newcomer, queued):
    queued("A real post")
    assert "skip-practice" in newcomer.get(reverse("annotate")).text
    assert not Assignment.objects.exists()
    assert "A real post" in newcomer.post(reverse("skip_practice"), follow=True).text


def test_the_round_resumes_ends_and_leaves_no_label_or_case(newcomer):
    for number, exercise in enumerate(exercises(), 1):
        assert newcomer.get(reverse("practice")).url == reverse("exercise", args=[number])
        assert feedback(newcomer, number, exercise.answers).context["agrees"]
    assert "skip-practice" not in newcomer.get(reverse("annotate")).text
    assert not Annotation.objects.exists()
    assert not Concern.objects.exists()


def test_feedback_shows_where_the_answers_part_and_whether_that_changes_the_risk(newcomer):
    nearly = feedback(newcomer, 8, about_author("high")).context
    assert [(row.given, row.expected) for row in nearly["rows"] if not row.agrees] == [
        ("Directly", "Indirectly")
    ]
    assert nearly["agrees_on_risk"]
    assert not feedback(newcomer, 8, UNRELATED).context["agrees_on_risk"]


def test_an_exercise_needs_a_complete_answer_before_its_feedback(newcomer):
    assert answer(newcomer, 1, {"relevance": ["strict"]}).status_code == 400
    assert newcomer.get(reverse("exercise_feedback", args=[1])).url == reverse("exercise", args=[1])
    assert answer(newcomer, 99, UNRELATED).status_code == 404
