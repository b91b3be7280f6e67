from annotation.labels import resolve_labels, standing_reading
from annotation.models import Annotation
from annotation.scheme import SCHEME
from tests.builders import UNRELATED, about_author
from tests.quality.readers import UNSURE, about

LOW, HIGH = about_author("low"), about_author("high")


def reading(key, answers, origin="volunteer", **fields):
    return Annotation(pk=key, answers=answers, origin=origin, **SCHEME.labels(answers), **fields)


def resolved(*annotations):
    return list(resolve_labels(annotations).values())


def test_the_more_worrying_reading_stands():
    readings = [reading(1, LOW), reading(2, HIGH), reading(3, UNRELATED)]
    assert resolved(*readings) == [True, True, True]
    assert standing_reading(readings) is readings[1]


def test_doubt_is_no_negative_and_yields_to_an_answer():
    assert resolved(reading(1, UNSURE)) == [None, None, None]
    readings = [reading(1, UNRELATED), reading(2, UNSURE)]
    assert resolved(*readings) == [False, False, False]
    assert standing_reading(readings) is readings[0]


def test_between_equal_labels_the_reading_that_goes_to_staff_stands():
    readings = [reading(1, about("incitement")), reading(2, LOW)]
    assert standing_reading(readings) is readings[0]


def test_the_latest_adjudication_decides_even_over_a_later_reading():
    readings = [reading(2, LOW, "adjudication"), reading(1, HIGH, "adjudication"), reading(3, HIGH)]
    assert resolved(*readings) == [True, False, False]
    assert standing_reading(readings) is readings[0]


def test_staff_can_decide_that_a_post_cannot_be_judged():
    assert resolved(reading(1, UNRELATED), reading(2, UNSURE, "adjudication")) == [None, None, None]


def test_an_outcome_decides_only_the_tasks_that_it_speaks_about():
    outcome = Annotation(pk=2, origin="outcome", severe=False, high=False)
    assert resolved(reading(1, HIGH), outcome) == [True, False, False]
    assert standing_reading([outcome]) is None


def test_withdrawn_readings_say_nothing():
    withdrawn = reading(1, HIGH, "adjudication", is_current=False)
    assert resolved(withdrawn) == [None, None, None]
    assert standing_reading([withdrawn]) is None
