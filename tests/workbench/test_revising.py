from django.urls import reverse

from accounts.models import Role, User
from annotation.assignments import serve_for_adjudication
from annotation.labels import resolve_labels
from annotation.models import Annotation, Assignment, Concern, QueueEntry
from tests.builders import UNRELATED, about_author, annotate, make_post, make_user
from tests.workbench.steps import call, read_next


def adjudicate(client_of, post, staff_member, answers):
    serve_for_adjudication(post=post, annotator=staff_member, start_from=None)
    return call(client_of(staff_member), "revise", staff_member.assignment_set.get(), answers=answers)


def test_a_correction_adds_a_revision_and_can_send_the_post_to_staff(volunteer, client_of):
    first, client = annotate(make_post(), UNRELATED, annotator=volunteer), client_of(volunteer)
    page = client.post(reverse("revisit", args=[first.pk]), follow=True)
    assert page.context["state"]["assignment"]["reading"]["answers"] == UNRELATED
    reply = call(client, "revise", Assignment.objects.get(), answers=about_author("high")).json()
    assert reply == {"go_to": reverse("own_work")}
    history = client.get(page.request["PATH_INFO"]).context["revisions"]
    assert [(one.revision, one.is_current, one.high) for one in history] == [
        (2, True, True),
        (1, False, False),
    ]
    assert Concern.objects.exists()


def test_own_work_shows_nobody_else_and_hides_severe_text(queued, volunteer, client_of):
    queued("A quiet day", "A very dark night", "Read by another")
    read_next(volunteer)
    read_next(volunteer, about_author("high"))
    theirs = read_next(make_user(name="Someone Else"))
    page = client_of(volunteer).get(reverse("own_work"))
    assert "A quiet day" in page.text
    assert not any(words in page.text for words in ("dark night", "Read by another", "Someone Else"))
    assert page.context["today"] == {"own": 2, "team": 3}
    assert client_of(volunteer).post(reverse("revisit", args=[theirs.pk])).status_code == 404


def test_own_work_takes_a_fixed_number_of_queries(volunteer, client_of, django_assert_num_queries):
    client = client_of(volunteer)
    for _ in range(25):
        annotate(make_post(), UNRELATED, annotator=volunteer)
    with django_assert_num_queries(8):
        assert len(client.get(reverse("own_work")).context["page"]) == 20


def test_an_adjudication_is_not_blind_and_asks_for_no_second_reader(staff, client_of):
    post = make_post()
    reply = adjudicate(client_of, post, staff, {"relevance": ["unknown"]})
    assert reply.json() == {"go_to": reverse("disagreements")}
    assert post.annotations.values_list("origin", "is_blind").get() == (Annotation.Origin.ADJUDICATION, False)
    assert not QueueEntry.objects.exists()


def test_an_overtaken_adjudication_can_be_given_again(staff, admin, client_of):
    post = make_post()
    for person, severity in ((staff, "high"), (admin, "low"), (staff, "high")):
        adjudicate(client_of, post, person, about_author(severity))
    assert resolve_labels(post.annotations.all())["high"]


def test_someone_who_is_no_longer_staff_cannot_finish_an_adjudication(staff, client_of):
    address = serve_for_adjudication(post=make_post(), annotator=staff, start_from=None)
    User.objects.update(role=Role.VOLUNTEER)
    assert client_of(staff).get(address).status_code == 404
    assert call(client_of(staff), "revise", Assignment.objects.get(), answers=UNRELATED).status_code == 404
