from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from accounts.models import Role
from annotation.labels import resolve_labels
from annotation.models import Reason
from tests.builders import about_author, annotate, flag, make_post, make_user
from tests.triage.steps import close, last_flag
from triage import cases
from triage.models import Band, Case, DeskPolicy, Outcome
from triage.tasks import return_cases

pytestmark = pytest.mark.django_db


@pytest.fixture
def case(staff):
    case = flag(make_post(author="an"))
    cases.take_case(case=case, actor=staff)
    return case


def labels(post):
    return resolve_labels(list(post.annotations.all()))


@pytest.mark.django_db(transaction=True)
def test_of_eight_people_who_take_a_case_at_once_one_gets_it():
    case = flag(make_post())

    def take(person):
        try:
            cases.take_case(case=case, actor=person)
            return person
        except cases.Refused:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        winners = list(filter(None, pool.map(take, [make_user(Role.STAFF) for _ in range(8)])))
    assert winners == [Case.objects.get().owner]


def test_each_band_has_the_deadline_that_the_admin_set():
    DeskPolicy(pk=1, urgent_minutes=5, today_minutes=50, watch_minutes=500).save()
    opened = [flag(make_post(), reason) for reason in (Reason.HIGH, Reason.SEVERE, Reason.RISING)]
    assert [(case.due_at - case.waiting_since) / timedelta(minutes=1) for case in opened] == [5, 50, 500]


def test_only_the_holder_closes_a_case(case, admin):
    with pytest.raises(cases.Refused, match="do not hold"):
        cases.close_case(case=case, actor=admin, outcome=Outcome.NO_ACTION, last_flag=last_flag(case))


def test_a_case_cannot_be_closed_over_a_flag_that_its_holder_has_not_seen(case, staff):
    seen = last_flag(case)
    flag(make_post(author="an"), Reason.HIGH)
    with pytest.raises(cases.Refused, match="new flag"):
        cases.close_case(case=case, actor=staff, outcome=Outcome.NOT_AT_RISK, last_flag=seen)


def test_a_case_is_handed_to_staff_and_not_to_a_volunteer(case, staff, admin, volunteer):
    with pytest.raises(cases.Refused):
        cases.hand_over_case(case=case, actor=staff, recipient=volunteer)
    cases.hand_over_case(case=case, actor=staff, recipient=admin, note="Bel om 8 uur.")
    assert Case.objects.get().owner == admin


def test_an_idle_case_returns_unless_its_holder_works_on_it(case, staff, admin):
    for writer, state in ((staff, "taken"), (admin, "waiting")):
        Case.objects.update(touched_at=timezone.now() - timedelta(minutes=61))
        cases.add_note(case=case, actor=writer, note="Nog bezig?")
        return_cases()
        assert Case.objects.get().state == state


@pytest.mark.parametrize(
    ("reason", "is_answered", "state"),
    [(Reason.HIGH, False, "waiting"), (Reason.HIGH, True, "taken"), (Reason.SEVERE, False, "taken")],
)
def test_a_held_case_returns_if_an_urgent_flag_gets_no_answer_in_time(
    case, staff, reason, is_answered, state
):
    flag(make_post(author="an"), reason)
    if is_answered:
        cases.add_note(case=case, actor=staff, note="Gezien")
    return_cases()
    assert Case.objects.get().state == "taken"
    Case.objects.update(touched_at=F("touched_at") - timedelta(minutes=16))
    case.events.update(at=F("at") - timedelta(minutes=16))
    return_cases()
    assert Case.objects.get().state == state


def test_the_case_of_someone_who_is_disabled_returns_at_once(case, staff):
    staff.is_active = False
    staff.save()
    return_cases()
    assert Case.objects.get().owner is None


def test_a_follow_up_returns_on_its_date_and_not_before(case, staff):
    cases.plan_follow_up(
        case=case, actor=staff, at=timezone.now() + timedelta(days=2), last_flag=last_flag(case)
    )
    return_cases()
    assert Case.objects.get().state == "follow_up"
    Case.objects.update(due_at=timezone.now())
    return_cases()
    assert Case.objects.get().state == "waiting"


def test_a_new_flag_does_not_wait_for_the_follow_up(case, staff):
    cases.plan_follow_up(
        case=case, actor=staff, at=timezone.now() + timedelta(days=2), last_flag=last_flag(case)
    )
    woken = flag(make_post(author="an"), Reason.RISING)
    assert (woken.state, woken.band) == ("waiting", Band.TODAY)


def test_escalating_makes_a_case_urgent(case, admin):
    cases.escalate_case(case=case, actor=admin)
    assert Case.objects.get().band == Band.URGENT


@pytest.mark.parametrize(
    ("outcome", "severe"), [(Outcome.NOT_AT_RISK, False), (Outcome.REFERRED, True), (Outcome.NO_ACTION, None)]
)
def test_an_outcome_labels_the_post_if_it_says_something_about_the_text(case, staff, outcome, severe):
    close(case, staff, outcome)
    assert labels(case.lead.post)["severe"] is severe


def test_acting_on_several_posts_labels_none_of_them(case, staff):
    flag(make_post(author="an"))
    close(case, staff, Outcome.EMERGENCY)
    assert labels(case.lead.post)["severe"] is None


def test_staff_overrule_a_volunteer_until_they_reopen_the_case(case, staff, volunteer):
    post = case.lead.post
    annotate(post, about_author("high"), annotator=volunteer)
    close(case, staff, Outcome.NOT_AT_RISK)
    assert labels(post) == {"relevant": True, "severe": False, "high": False}
    cases.reopen_case(case=case, actor=staff)
    assert labels(post) == {"relevant": True, "severe": True, "high": True}
