from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from annotation.annotations import submit_assignment
from annotation.assignments import pass_assignment
from annotation.care import is_at_limit
from annotation.models import Annotation, Assignment, Draw, QueueEntry
from annotation.quality.models import QualityPolicy
from annotation.queue import next_assignments
from annotation.views.workbench.state import described
from annotation.work.leases import FREE
from tests.builders import UNRELATED, about_author, annotate, make_post, make_user, next_assignment
from tests.workbench.steps import read_next

UNSURE = {"relevance": ["unknown"]}


def held_by(user):
    return [assignment.post for assignment in next_assignments(annotator=user, is_spared=is_at_limit(user))]


def in_threads(work, users):
    def closing(user):
        try:
            return work(user)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(users)) as pool:
        return list(pool.map(closing, users))


def test_each_volunteer_holds_a_post_and_the_next_and_keeps_them(queued, volunteer):
    posts = queued(count=8)
    assert held_by(volunteer) == posts[:2]
    assert held_by(make_user()) == posts[2:4]
    assert held_by(volunteer) == posts[:2]


def test_the_last_posts_are_not_held_in_reserve(queued):
    posts = queued(count=2)
    assert [held_by(make_user()) for _ in range(3)] == [posts[:1], posts[1:], []]


def test_an_abandoned_post_goes_to_another_and_a_late_answer_still_counts(queued, volunteer):
    [post] = queued(count=1)
    late = next_assignment(annotator=volunteer)
    QueueEntry.objects.update(leased_until=FREE)
    assert read_next(make_user()).post == post
    submit_assignment(assignment=late, answers=UNRELATED, spans=[])
    assert post.annotations.filter(is_current=True).count() == 2


def test_a_passed_post_goes_to_someone_else_first_and_never_comes_back(queued, volunteer):
    posts = queued(count=3)
    pass_assignment(assignment=next_assignment(annotator=volunteer))
    assert held_by(volunteer) == [posts[1]]
    assert held_by(make_user()) == [posts[0]]


def test_without_a_model_the_newest_is_served_and_twins_once(volunteer):
    old, _, twin = make_post("Iets anders"), make_post("Hetzelfde"), make_post("Hetzelfde")
    assert [read_next(volunteer).post for _ in range(2)] == [twin, old]
    assert held_by(volunteer) == []


def test_a_post_that_was_labelled_while_it_waited_is_skipped(queued, volunteer):
    labelled, other = queued(count=2)
    annotate(labelled, UNRELATED, origin=Annotation.Origin.IMPORT)
    assert held_by(volunteer) == [other]


@pytest.mark.parametrize(
    ("answers", "share"), [(UNSURE, 0), (about_author("low", protective=["unknown"]), 0), (UNRELATED, 100)]
)
def test_doubt_and_the_set_share_go_blind_to_one_other_reader(queued, volunteer, answers, share):
    QualityPolicy(pk=1, second_reading_share=share).save()
    [post] = queued(count=1)
    first = described(next_assignment(annotator=volunteer))
    read_next(volunteer, answers)
    assert held_by(volunteer) == []
    other = make_user()
    second = next_assignment(annotator=other)
    assert (second.post, second.draw) == (post, Draw.SECOND_READING)
    assert described(second) == {**first, "id": second.pk}
    read_next(other, answers)
    assert held_by(make_user()) == []


def test_second_readings_take_turns_with_the_rest_of_the_queue(queued, volunteer):
    queued(count=4)
    for _ in range(4):
        read_next(volunteer, UNSURE)
    queued(count=4)
    other = make_user()
    draws = [read_next(other).draw == Draw.SECOND_READING for _ in range(8)]
    assert draws == [True, False, False, True, False, False, True, True]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_ranked", [True, False])
def test_many_volunteers_at_once_read_every_post_exactly_once(queued, is_ranked):
    posts = queued(count=60) if is_ranked else [make_post() for _ in range(60)]

    def read_all(user):
        while assignment := next_assignment(annotator=user):
            submit_assignment(assignment=assignment, answers=UNRELATED, spans=[])

    in_threads(read_all, [make_user() for _ in range(16)])
    for model in (Assignment, Annotation):
        assert sorted(model.objects.values_list("post", flat=True)) == [post.pk for post in posts]


@pytest.mark.django_db(transaction=True)
def test_several_tabs_of_one_volunteer_get_the_same_posts(queued, volunteer):
    posts = queued(count=12)
    assert in_threads(held_by, [volunteer] * 6) == [posts[:2]] * 6
