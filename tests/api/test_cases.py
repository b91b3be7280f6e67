from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Scope
from annotation.models import Reason
from tests.builders import flag, make_post
from triage.models import Event
from triage.views.actions import ACTIONS
from vangnet.api.case_actions import SUMMARIES

CASES = "/api/v1/cases/"


@pytest.fixture
def case(db):
    return flag(make_post("ik wil niet meer", author="lotte", link="https://forum.example/lotte"))


@pytest.fixture
def act(api, case):
    return lambda action, **body: api.post(f"{CASES}{case.pk}/{action}/", body)


@pytest.fixture
def read(api, case):
    return lambda: api.get(f"{CASES}{case.pk}/").json()


def test_every_action_of_the_case_page_has_a_path():
    assert SUMMARIES.keys() == ACTIONS.keys()


def test_cases_are_filtered_by_band_and_archive_cases_stay_apart(api, case, django_assert_num_queries):
    urgent, old = flag(make_post(), Reason.HIGH), flag(make_post(is_live=False))

    def listed(**filters):
        return [one["id"] for one in api.get(CASES, filters).json()["results"]]

    with django_assert_num_queries(3):
        assert listed() == [urgent.pk, case.pk]
    assert listed(band="urgent", state="waiting") == [urgent.pk]
    assert listed(archive="true") == [old.pk]


def test_a_case_is_taken_and_closed_in_the_owners_name(act, read, admin):
    assert act("take").status_code == 204
    assert act("close", outcome="referred", last_flag=read()["last_flag"], note="gebeld").status_code == 204
    closed = read()
    assert (closed["state"], closed["outcome"], closed["flags"][0]["is_reviewed"]) == (
        "closed",
        "referred",
        True,
    )
    assert (closed["events"][-1]["actor"], closed["events"][-1]["note"]) == (admin.username, "gebeld")
    act("reopen")
    assert read()["state"] == "waiting"


def test_a_case_that_another_holds_is_refused(act, case, program_of, staff):
    program_of(staff).post(f"{CASES}{case.pk}/take/")
    reply = act("take")
    assert (reply.status_code, reply.json()["detail"]) == (409, f"{staff} has already taken this case.")


def test_a_case_with_an_unread_flag_does_not_close(act, read):
    act("take")
    seen = read()["last_flag"]
    flag(make_post(author="lotte"))
    assert act("close", outcome="no_action", last_flag=seen).json()["code"] == "refused"


def test_a_case_is_escalated_followed_up_and_handed_over(act, read, staff):
    act("take")
    act("escalate")
    act("follow_up", at=timezone.now() + timedelta(days=1), last_flag=read()["last_flag"])
    assert (read()["band"], read()["state"]) == ("urgent", "follow_up")
    act("take")
    act("hand_over", recipient=staff.username)
    assert read()["owner"] == staff.username


def test_one_mark_leaves_the_other_standing(act, read):
    act("mark", is_minor=True)
    act("mark", is_about_other=True)
    assert (read()["is_minor"], read()["is_about_other"]) == (True, True)


def test_the_author_is_revealed_only_with_a_reason_and_only_in_that_answer(api, act, read, case):
    assert list(act("reveal", note=" ").json()["problems"]) == ["note"]
    revealed = act("reveal", note="112 vraagt een naam").json()
    assert (revealed["author"], revealed["links"][0]["link"]) == ("lotte", "https://forum.example/lotte")
    assert case.events.get(kind=Event.Kind.REVEALED).note == "112 vraagt een naam"
    assert read()["author"] == case.author.pseudonym
    assert "lotte" not in str(read()) + api.get(CASES).text


def test_a_post_is_flagged_by_hand(program_of, staff):
    reply = program_of(staff, Scope.ACT_ON_CASES).post(CASES, {"post": make_post().pk, "reason": "high"})
    assert (reply.status_code, reply.json()["band"], reply.json()["state"]) == (201, "urgent", "waiting")
