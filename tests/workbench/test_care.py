from datetime import timedelta

from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from annotation.annotations import withdraw_annotation
from annotation.care import ask_for_talk, note_taken, open_talks, severe_limit
from annotation.models import Annotation, Assignment, CarePolicy, Preferences, TalkRequest
from annotation.views.workbench.state import queue_state
from tests.builders import about_author, make_post, make_user, next_assignment
from tests.queries import count_queries
from tests.workbench.steps import read_next


def test_past_the_limit_worrying_posts_go_to_others_until_tomorrow(queued, volunteer):
    Preferences.objects.update(severe_limit=1)
    worrying = queued(count=6, is_worrying=True)
    [calm] = queued(count=1)
    make_post("No model has seen this one.")
    read_next(volunteer, about_author("high"))
    assert read_next(volunteer).post == calm
    assert queue_state(volunteer)["assignment"] is None
    assert queue_state(volunteer)["is_at_limit"]
    assert next_assignment(annotator=make_user()).post == worrying[1]
    Annotation.objects.update(created_at=timezone.now() - timedelta(days=1))
    assert next_assignment(annotator=volunteer).post in worrying


def test_the_post_that_reached_the_limit_can_still_be_undone(queued, volunteer):
    Preferences.objects.update(severe_limit=1)
    [post] = queued(count=1, is_worrying=True)
    read_next(volunteer, about_author("high"))
    withdraw_annotation(assignment=Assignment.objects.get())
    assert next_assignment(annotator=volunteer).post == post


def test_a_second_reading_of_a_severe_post_respects_the_limit(queued, volunteer):
    Preferences.objects.update(severe_limit=0)
    [post] = queued(count=1)
    read_next(make_user(), about_author("high", wording=["unknown"]))
    assert next_assignment(annotator=volunteer) is None
    assert next_assignment(annotator=make_user()).post == post


def test_a_volunteer_can_lower_the_limit_but_not_raise_it(volunteer, client_of):
    client = client_of(volunteer)
    assert (
        "only choose a lower" in client.post(reverse("care"), {"action": "prefer", "severe_limit": 16}).text
    )
    client.post(reverse("care"), {"action": "prefer", "severe_limit": 4})
    assert severe_limit(volunteer) == 4
    CarePolicy(pk=1, severe_limit=2).save()
    assert severe_limit(volunteer) == 2


def test_only_an_admin_sets_the_centres_limit(staff, admin, client_of):
    policy = {"severe_limit": 5, "break_minutes": 20}
    assert client_of(staff).post(reverse("care_settings"), policy).status_code == 403
    client_of(admin).post(reverse("care_settings"), policy)
    assert severe_limit(staff) == 5


def test_only_its_reader_hears_that_a_post_was_taken_and_only_once(queued, volunteer, client_of):
    queued(count=1)
    reading, client = read_next(volunteer, about_author("high")), client_of(volunteer)
    assert not queue_state(volunteer)["has_notice"]
    note_taken([reading.pk, None])
    assert queue_state(volunteer)["has_notice"]
    assert not queue_state(make_user())["has_notice"]
    client.post(reverse("dismiss_notices"))
    note_taken([reading.pk])
    assert not queue_state(volunteer)["has_notice"]
    assert "Taken up by staff" in client.get(reverse("own_work")).text


def test_a_request_for_a_talk_waits_for_staff_until_they_settle_it(volunteer, staff, client_of):
    for contact in ("", "After six, by phone"):
        client_of(volunteer).post(reverse("care"), {"action": "ask", "contact": contact})
    assert "After six, by phone" in client_of(staff).get(reverse("talks")).text
    client_of(staff).post(reverse("settle_talk", args=[open_talks().get().pk]))
    assert not open_talks().exists()
    assert TalkRequest.objects.values_list("settled_by", "contact").get() == (staff.pk, "")


def test_a_request_for_a_talk_can_be_withdrawn(volunteer, client_of):
    client = client_of(volunteer)
    assert "will get in touch" in client.post(reverse("care"), {"action": "ask"}, follow=True).text
    client.post(reverse("care"), {"action": "withdraw"})
    assert not open_talks().exists()


def test_the_list_of_talks_takes_a_fixed_number_of_queries(staff, client_of):
    client = client_of(staff)
    none = count_queries(lambda: client.get(reverse("talks")))
    for settled_at in (None, timezone.now()) * 3:
        TalkRequest.objects.create(volunteer=make_user(), settled_at=settled_at, settled_by=staff)
    assert count_queries(lambda: client.get(reverse("talks"))) == none


def test_the_list_of_talks_is_accessible(volunteer, admin, page_of):
    ask_for_talk(volunteer=volunteer, contact="After six")
    page = page_of(admin)
    page.goto(reverse("talks"))
    assert Axe().run(page).response["violations"] == []
    page.click("text=We have talked")
    expect(page.locator("main")).to_contain_text("Nobody is waiting")
