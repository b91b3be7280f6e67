import pytest

from annotation.care import unseen_notices
from annotation.concerns import raise_concerns, raise_inherited_concerns
from annotation.models import Annotation, Concern, Reason
from tests.builders import UNRELATED, about_author, annotate, flag, make_post
from tests.triage.steps import close
from triage.flags import flag_post
from triage.models import Band, Case, Outcome
from triage.tasks import open_cases

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("answers", "band"),
    [
        (about_author("high"), Band.URGENT),
        (about_author("low", "homicide"), Band.URGENT),
        (about_author("intermediate"), Band.TODAY),
        (
            {"relevance": ["strict"], "genre": ["personal"], "kind": ["own"], "subject": ["incitement"]},
            Band.TODAY,
        ),
        (about_author("unknown"), Band.WATCH),
        (about_author("low", subject=["unknown"]), Band.WATCH),
        (about_author("low"), None),
        (UNRELATED, None),
    ],
)
def test_a_volunteers_answers_open_a_case_in_their_band(volunteer, answers, band):
    annotate(make_post(), answers, annotator=volunteer)
    open_cases()
    assert [case.band for case in Case.objects.filter(state="waiting")] == ([band] if band else [])


def test_one_authors_posts_share_a_case_that_the_worst_one_leads():
    first = flag(make_post(author="an"))
    worst = make_post(author="an")
    flag(worst, Reason.HIGH)
    case = flag(make_post(author="an"), probability=0.99)
    assert (case, case.band, case.lead.post, case.flags.count()) == (first, Band.URGENT, worst, 3)
    assert case.due_at < first.due_at


def test_the_same_name_elsewhere_and_posts_without_an_author_are_other_people():
    cases = {
        flag(post)
        for post in (make_post(author="an"), make_post(author="an", source="blog"), make_post(), make_post())
    }
    assert len(cases) == 4


def test_a_reading_opens_a_case_for_each_twin(volunteer):
    post, _twin = make_post("Ik wil  niet meer", author="an"), make_post("ik wil niet meer", author="bo")
    annotate(post, about_author("intermediate"), annotator=volunteer)
    open_cases()
    assert sorted(Case.objects.values_list("author__name", flat=True)) == ["an", "bo"]


def test_a_milder_label_neither_lowers_nor_closes_a_case(volunteer):
    post = make_post()
    annotate(post, about_author("high"), annotator=volunteer)
    annotate(post, UNRELATED, annotator=volunteer)
    open_cases()
    assert list(Case.objects.values_list("state", "band")) == [("waiting", Band.URGENT)]


def test_a_new_post_reopens_a_closed_case_in_its_own_band(staff):
    case = flag(make_post(author="an"), Reason.HIGH)
    close(case, staff)
    reopened = flag(make_post(author="an"))
    assert (reopened, reopened.state, reopened.band, reopened.outcome) == (case, "waiting", Band.TODAY, "")


def test_a_post_that_staff_have_cleared_comes_back_only_if_a_person_finds_it_worse(staff, volunteer):
    post = make_post()
    close(flag(post), staff)
    assert flag(post, Reason.HIGH).state == "closed"
    for severity, state in (("intermediate", "closed"), ("high", "waiting")):
        annotate(post, about_author(severity), annotator=volunteer)
        open_cases()
        assert Case.objects.get().state == state


def test_an_archive_post_stays_off_the_desk_until_staff_flag_it(staff):
    post = make_post(author="an", is_live=False)
    assert flag(post).is_archive
    assert not flag_post(post=post, actor=staff, reason=Reason.SEVERE).is_archive


def test_a_new_twin_inherits_a_label_that_came_without_answers():
    old = make_post("Dit was het dan", is_live=False)
    Annotation.objects.create(post=old, origin=Annotation.Origin.IMPORT, severe=True, high=True)
    raise_inherited_concerns(post_keys=[make_post(old.text).pk])
    open_cases()
    assert list(Case.objects.values_list("band", "is_archive")) == [(Band.URGENT, False)]


def test_an_outcome_that_confirms_a_post_opens_a_case_for_others_who_wrote_the_same(staff):
    post, *_ = (make_post("Dit was het dan", author=author) for author in ("an", "an", "bo", ""))
    close(flag_post(post=post, actor=staff, reason=Reason.HIGH), staff, Outcome.EMERGENCY)
    open_cases()
    states = dict(Case.objects.values_list("author__name", "state"))
    assert states == {"an": "closed", "bo": "waiting", None: "waiting"}


def test_a_volunteer_hears_that_staff_had_already_dealt_with_their_post(staff, volunteer):
    post = make_post()
    close(flag(post), staff)
    annotate(post, about_author("intermediate"), annotator=volunteer)
    open_cases()
    assert unseen_notices(volunteer).count() == 1


@pytest.mark.parametrize("author", ["Anoniem", "[deleted]", "NULL", "-"])
def test_posts_under_a_stand_in_for_a_name_are_not_one_persons(author):
    assert flag(make_post(author=author)) != flag(make_post(author=author))


def test_a_staff_members_concern_about_an_archive_post_reaches_the_desk(staff):
    raise_concerns([Concern(post=make_post(is_live=False), reason=Reason.SEVERE, staff_member=staff)])
    open_cases()
    assert not Case.objects.get().is_archive
