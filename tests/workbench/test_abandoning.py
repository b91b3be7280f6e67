"""A worrying answer reaches staff even if its reader never saves it."""

from datetime import timedelta

import pytest
from django.urls import reverse

from annotation.annotations import keep_draft, submit_assignment
from annotation.models import Assignment, Concern, QueueEntry
from tests.builders import about_author, next_assignment
from tests.workbench.steps import press, wait_for
from triage.models import Band, Case
from triage.tasks import open_cases, return_cases


def sweep_after(minutes):
    for assignment in Assignment.objects.exclude(draft_due_at=None):
        assignment.draft_due_at -= timedelta(minutes=minutes)
        assignment.save()
    return_cases()


def draft(assignment, severity):
    keep_draft(assignment=assignment, reading={"answers": about_author(severity), "spans": []})


@pytest.fixture
def assignment(queued, volunteer):
    queued(count=1)
    return next_assignment(annotator=volunteer)


def test_a_worrying_draft_goes_to_staff_once_after_five_minutes(assignment):
    draft(assignment, "high")
    for minutes, reasons in ((4, []), (1, ["high"]), (60, ["high"])):
        sweep_after(minutes)
        assert [concern.reason for concern in Concern.objects.all()] == reasons


def test_an_answer_that_was_taken_back_goes_to_nobody(assignment):
    draft(assignment, "high")
    draft(assignment, "low")
    sweep_after(60)
    assert not Concern.objects.exists()


def test_what_has_been_saved_is_not_sent_again(assignment):
    draft(assignment, "high")
    submit_assignment(assignment=assignment, answers=about_author("high"), spans=[])
    draft(assignment, "high")
    sweep_after(60)
    assert Concern.objects.count() == 1


def test_a_post_that_is_passed_on_after_a_worrying_answer_reaches_the_desk(
    queued, volunteer, staff, bench_of, client_of
):
    [post, _] = queued(count=2)
    page = bench_of(volunteer)
    press(page, "5", "3", "p")
    wait_for(page, "passed")
    sweep_after(5)
    open_cases()
    case = Case.objects.get()
    assert (case.lead.post, case.band) == (post, Band.URGENT)
    assert "did not finish the post" in client_of(staff).get(reverse("case", args=[case.pk])).text
    assert QueueEntry.objects.get(post=post).is_worrying
