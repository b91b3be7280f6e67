import pytest

from annotation.models import Annotation, Concern, Post, Reason
from tests.builders import UNRELATED, about_author, make_post, make_user, next_assignment
from tests.queries import count_queries
from tests.workbench.steps import call

TEXT = "Moe 😔 van alles"


@pytest.fixture
def served(queued, volunteer):
    queued(TEXT, count=6)
    return next_assignment(annotator=volunteer)


@pytest.fixture
def client(client_of, volunteer):
    return client_of(volunteer)


def span(kind="alarming", start=0, end=3, **more):
    return {"kind": kind, "start": start, "end": end, **more}


@pytest.mark.parametrize(
    ("answers", "spans", "place"),
    [
        ({}, [], "relevance"),
        ({"relevance": ["strict"]}, [], "genre"),
        ({"relevance": ["maybe"]}, [], "relevance"),
        ({"relevance": ["figurative", "unrelated"]}, [], "relevance"),
        ({**UNRELATED, "severity": ["high"]}, [], "severity"),
        ({**UNRELATED, "mood": ["good"]}, [], "answers"),
        ({"relevance": "unrelated"}, [], "answers"),
        (about_author("homicide"), [], "severity"),
        (about_author("low", kind=["own", "unknown"]), [], "kind"),
        (UNRELATED, [span(start=-1)], "spans.0"),
        (UNRELATED, [span(), span(end=len(TEXT) + 1)], "spans.1"),
        (UNRELATED, [span(end=0)], "spans.0"),
        (UNRELATED, [span("cheerful")], "spans.0"),
        (about_author("high", risk=["method"]), [span("risk")], "spans.0"),
        (about_author("low"), [span("suicidal")], "spans.0"),
        (UNRELATED, [span()] * 501, "spans"),
    ],
)
def test_the_server_refuses_what_the_scheme_does_not_allow(served, client, answers, spans, place):
    response = call(client, "save", served, answers=answers, spans=spans)
    assert response.status_code == 400
    assert place in response.json()
    assert not Annotation.objects.exists()
    assert next_assignment(annotator=served.annotator) == served


def test_a_repeated_save_is_stored_and_sent_to_staff_once(served, client):
    replies = [call(client, "save", served, answers=about_author("high")).json() for _ in range(2)]
    assert replies[0] == replies[1]
    assert replies[0]["sent_to_staff"]
    assert Annotation.objects.count() == 1
    assert Concern.objects.get().reason == Reason.HIGH


@pytest.mark.parametrize("action", ["save", "draft", "undo", "pass", "revise"])
def test_nobody_acts_on_another_persons_post(served, client_of, action):
    assert call(client_of(make_user()), action, served, answers=UNRELATED).status_code == 404


def test_undo_serves_the_post_again_with_its_answers_and_keeps_the_concern(served, client):
    after = call(client, "save", served, answers=about_author("high")).json()
    undone = call(client, "undo", served).json()
    assert undone["assignment"]["id"] == served.pk
    assert undone["assignment"]["reading"]["answers"] == about_author("high")
    assert undone["upcoming"] == after["assignment"]
    assert (after["today"], undone["today"]) == (1, 0)
    assert Concern.objects.exists()


def test_a_draft_is_no_label_and_goes_when_the_post_is_saved(served, client):
    call(client, "draft", served, answers={"relevance": ["strict"]}, spans=[span()])
    assert client.get("/annotate/").context["state"]["assignment"]["reading"]["spans"] == [span()]
    assert not Annotation.objects.exists()
    call(client, "save", served, answers=UNRELATED)
    served.refresh_from_db()
    assert served.draft is None


def test_the_page_holds_no_author_and_no_link(client):
    make_post("Een gewone dag.", author="marieke_88", link="https://forum.example/7")
    page = client.get("/annotate/").text
    assert "Een gewone dag." in page
    assert "marieke_88" not in page
    assert "forum.example" not in page


def test_a_save_costs_no_more_queries_when_there_are_more_posts(served, client, queued):
    few = count_queries(lambda: call(client, "save", served, answers=UNRELATED))
    queued(count=30)
    following = next_assignment(annotator=served.annotator)
    assert count_queries(lambda: call(client, "save", following, answers=UNRELATED)) == few


def test_an_erased_post_cannot_be_saved(served, client):
    Post.objects.filter(pk=served.post_id).delete()
    assert call(client, "save", served, answers=UNRELATED).status_code == 404
