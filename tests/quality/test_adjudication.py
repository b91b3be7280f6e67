import pytest

from annotation.labels import resolve_labels
from annotation.models import Annotation, Assignment
from annotation.quality.adjudication import annotations_of, open_disputes
from tests.builders import UNRELATED, about_author, annotate, make_post, make_user
from tests.quality.readers import UNSURE, news, read, span
from triage.models import Case
from triage.tasks import open_cases

pytestmark = pytest.mark.django_db
LOW, SEVERE, HIGH = about_author("low"), about_author("intermediate"), about_author("high")


@pytest.fixture
def decide(client_of, staff):
    def press(action, reading, by=staff, seen=None, **options):
        client, address = client_of(by), f"/quality/posts/{reading.post_id}/"
        seen = seen or client.get(address).context["seen"]
        return client.post(address, {"action": action, "reading": reading.pk, "seen": seen}, **options)

    return press


def is_severe(post):
    return resolve_labels(annotations_of(post))["severe"]


def test_the_gravest_disagreements_come_first_and_agreement_is_not_listed():
    detail, severe, high = read(news(), news("method")), read(LOW, SEVERE), read(SEVERE, HIGH)
    unsure = read(about_author("unknown"), about_author("unknown"))
    read(news("method", "motivation"), news("motivation", "method"))
    read(UNSURE)
    expected = [readings[0].post_id for readings in (unsure, high, severe, detail)]
    assert [dispute.post_id for dispute in open_disputes()] == expected


def test_an_imported_label_disputes_only_what_it_speaks_about(client_of, staff):
    agreeing, differing = read(SEVERE)[0].post, read(LOW)[0].post
    for post in (agreeing, differing):
        Annotation.objects.create(post=post, origin="import", severe=True)
    assert [dispute.post_id for dispute in open_disputes()] == [differing.pk]
    assert client_of(staff).get(f"/quality/posts/{differing.pk}/").text.count("Choose this reading") == 1


def test_the_chosen_reading_becomes_the_gold_label_and_leaves_the_case_open(decide, staff):
    post = make_post()
    low = annotate(post, LOW, annotator=make_user(), spans=[span("alarming", 0, 7)])
    read(SEVERE, post=post)
    open_cases()
    assert is_severe(post)
    assert "Saved as the gold label" in decide("adopt", low, follow=True).text
    gold = post.annotations.get(origin="adjudication")
    assert (gold.annotator, gold.answers, gold.spans, gold.is_blind) == (staff, LOW, low.spans, False)
    assert (is_severe(post), open_disputes()) == (False, [])
    open_cases()
    assert Case.objects.get().state != Case.State.CLOSED


def test_a_decision_can_be_overruled_restored_and_withdrawn(decide, admin):
    low, severe = read(LOW, SEVERE)
    decide("adopt", low)
    decide("adopt", severe, by=admin)
    assert is_severe(low.post)
    decide("adopt", low)
    assert not is_severe(low.post)
    decide("withdraw", low)
    assert (is_severe(low.post), len(open_disputes())) == (True, 1)
    assert low.post.annotations.filter(origin="adjudication").count() == 3


def test_nobody_decides_over_a_reading_that_they_have_not_seen(decide):
    low, unrelated = read(LOW, UNRELATED)
    read(HIGH, post=low.post)
    response = decide("adopt", low, seen=f"{low.pk},{unrelated.pk}", follow=True)
    assert "changed while you were looking" in response.text
    assert is_severe(low.post)


def test_a_reading_after_the_decision_puts_the_post_before_staff_again(decide):
    low, _ = read(LOW, UNRELATED)
    decide("adopt", low)
    read(HIGH, post=low.post)
    (dispute,) = open_disputes()
    decide("adopt", dispute.decision)
    assert (is_severe(low.post), open_disputes()) == (False, [])


@pytest.mark.parametrize("change", [{"seen": "x"}, {"action": "burn"}, {"reading": "0"}, {"reading": ""}])
def test_a_mangled_form_decides_nothing(client_of, staff, change):
    low, severe = read(LOW, SEVERE)
    form = {"action": "adopt", "reading": low.pk, "seen": f"{low.pk},{severe.pk}"} | change
    response = client_of(staff).post(f"/quality/posts/{low.post_id}/", form, follow=True)
    assert "Nothing was saved" in response.text
    assert Annotation.objects.count() == 2


def test_staff_can_write_their_own_reading_starting_from_another(decide, staff):
    _, severe = read(LOW, SEVERE)
    assert decide("write", severe, follow=True).status_code == 200
    assert Assignment.objects.get(annotator=staff, origin="adjudication").draft["answers"] == SEVERE


def test_twins_are_decided_together(decide):
    (low,), (severe,) = read(LOW, post=make_post("Ik ben op")), read(SEVERE, post=make_post("ik ben  op"))
    assert len(open_disputes()) == 1
    decide("adopt", low)
    assert (is_severe(severe.post), open_disputes()) == (False, [])
