"""What a volunteer can and cannot get to see."""

import re

import pytest
from django.core.exceptions import ValidationError
from django.urls import get_resolver
from rest_framework.test import APIClient

from accounts.models import Role, Scope, User
from accounts.tokens import issue_token
from annotation.assignments import serve_for_adjudication
from annotation.models import Annotation, Assignment, Author, Post
from annotation.queue import next_assignments
from tests.builders import UNRELATED, flag, make_post, make_user, next_assignment
from tests.workbench.steps import call, drag, marked_words, press, read_next, wait_for

TEXT = "😔 Kben Annelore, bel 0471 23 45 67 of kom naar Kerkstraat 12 want kwil nie meer."
MASKED = "😔 Kben ••••••••, bel ••••••••••••• of kom naar ••••••••••••• want kwil nie meer."
SECRETS = re.compile(r"annelore|0471|kerkstraat|voorbeeld\.be", re.IGNORECASE)


@pytest.fixture
def posts(queued):
    posts = queued(*(TEXT + " Echt." * number for number in range(12)))
    author = Author.objects.create(source=posts[0].source, name="annelore_04", pseudonym="Bade-10")
    Post.objects.update(author=author, link="https://voorbeeld.be/1", genre="blog voorbeeld.be/annelore")
    return posts


def test_every_way_that_a_post_reaches_a_volunteer_is_masked(posts, volunteer, client_of):
    client = client_of(volunteer)
    first, second = next_assignments(annotator=volunteer, is_spared=False)
    replies = [
        client.get("/annotate/"),
        client.get(f"/annotate/{first.pk}/standard/"),
        call(client, "save", first, answers=UNRELATED),
        client.get("/annotate/mine/"),
        client.get(f"/annotate/{first.pk}/"),
        client.post(f"/annotate/mine/{Annotation.objects.get().pk}/", follow=True),
        call(client, "undo", first),
        call(client, "pass", second),
    ]
    assert replies[2].json()["assignment"]["text"].startswith(MASKED)
    assert replies[2].json()["upcoming"]["text"].startswith(MASKED)
    for reply in replies:
        assert "of kom naar" in reply.text
        assert not SECRETS.search(reply.text)
    refused = call(client, "save", first, answers=UNRELATED, spans=[{"kind": "x", "start": 0, "end": 60}])
    assert refused.status_code == 400 and not SECRETS.search(refused.text)


def test_staff_read_a_post_as_it_was_written(posts, staff, client_of):
    reply = call(client_of(staff), "pass", next_assignment(annotator=staff))
    assert reply.json()["assignment"]["text"].startswith(TEXT)


def test_a_span_across_dots_covers_the_words_behind_them(posts, volunteer, bench_of):
    page = bench_of(volunteer)
    assert page.text_content("#post") == MASKED
    for words in ("bel ••••••••••••• of kom", "kwil nie meer"):
        drag(page, MASKED, words)
        press(page, "a")
    press(page, "4")
    wait_for(page, "saved")
    assert marked_words(posts[0]) == [("alarming", "bel 0471 23 45 67 of kom"), ("alarming", "kwil nie meer")]


def addresses_with(key):
    """Every route, with this key for each number in it."""
    for forms in map(get_resolver().reverse_dict.getlist, get_resolver().reverse_dict):
        for (pattern, names), *_ in (form[0] for form in forms):
            yield "/" + pattern % dict.fromkeys(names, key)


def test_no_route_gives_a_volunteer_a_post_that_was_not_served_to_them(queued, volunteer, client_of):
    (post,) = queued("Kanarie in de kolenmijn")
    reading = read_next(make_user())
    case = flag(post)
    serve_for_adjudication(post=post, annotator=volunteer, start_from=reading)  # from when they were staff
    keys = {post.pk, reading.pk, case.pk, *Assignment.objects.values_list("pk", flat=True)}
    addresses = {address for key in keys for address in addresses_with(key)}
    addresses -= {"/logout/", "/account/stay/"}  # both end a login that a test has forced
    assert {f"/annotate/{Assignment.objects.first().pk}/undo/", f"/api/v1/posts/{post.pk}/"} <= addresses
    client = client_of(volunteer)
    for address in sorted(addresses):
        body = {"answers": UNRELATED, "post": post.pk}
        for reply in client.get(address), client.post(address, body, content_type="application/json"):
            assert "kanarie" not in reply.text.lower(), address
        assert "_auth_user_id" in client.session, address
    assert not Annotation.objects.filter(annotator=volunteer).exists()


def test_a_volunteer_gets_no_token_and_one_from_before_stops_working(volunteer, staff):
    for scope in Scope:
        with pytest.raises(ValidationError):
            issue_token(name="app", owner=volunteer, scopes=[scope])
    secret = issue_token(name="app", owner=staff, scopes=[Scope.READ_POSTS])
    program, address = (
        APIClient(headers={"Authorization": f"Bearer {secret}"}),
        f"/api/v1/posts/{make_post().pk}/",
    )
    assert program.get(address).status_code == 200
    User.objects.filter(pk=staff.pk).update(role=Role.VOLUNTEER)
    assert program.get(address).status_code == 403
