import pytest

from annotation.models import Draw, Suggestion
from annotation.quality.models import QualityPolicy
from annotation.views.workbench.state import ABOUT_ONESELF
from tests.builders import UNRELATED, about_author, next_assignment
from tests.workbench.steps import read_next

SEVERE = {**ABOUT_ONESELF, "severity": ["intermediate"]}


@pytest.fixture
def shown(queued, volunteer):
    def serve(answers, spans=(), **fields):
        [post] = queued("Ik wil dood", **fields)
        Suggestion.objects.create(post=post, answers=answers, spans=list(spans), model_version=3)
        return next_assignment(annotator=volunteer).suggestion

    return serve


@pytest.mark.parametrize("is_accepted", [True, False])
def test_a_reading_records_what_was_suggested_and_whether_it_was_accepted(shown, volunteer, is_accepted):
    shown(SEVERE)
    reading = read_next(volunteer, about_author("high"), accepted_suggestion=is_accepted)
    assert reading.suggestion == {"answers": SEVERE, "spans": [], "model_version": 3}
    assert (reading.accepted_suggestion, reading.is_blind) == (is_accepted, False)


def test_a_reading_without_a_suggestion_is_blind_whatever_the_page_claims(queued, volunteer):
    queued(count=1)
    reading = read_next(volunteer, accepted_suggestion=True)
    assert (reading.accepted_suggestion, reading.is_blind) == (False, True)


def test_a_suggestion_never_says_that_someone_is_not_at_risk(shown):
    assert shown(about_author("low"))["answers"] == ABOUT_ONESELF


def test_an_irrelevant_post_gets_no_suggestion(shown):
    assert shown(UNRELATED) is None


def test_spans_that_do_not_fit_the_post_are_left_out(shown):
    fitting = {"kind": "suicidal", "start": 0, "end": 11}
    assert shown(SEVERE, [fitting, {**fitting, "end": 12}, {**fitting, "kind": "risk"}])["spans"] == [fitting]


@pytest.mark.parametrize(
    ("draw", "share"), [(Draw.HELD_OUT, 0), (Draw.SECOND_READING, 0), (Draw.UNCERTAIN, 100)]
)
def test_posts_that_measure_models_or_agreement_get_none(shown, draw, share):
    QualityPolicy(pk=1, second_reading_share=share).save()
    assert shown(SEVERE, draw=draw) is None
