import json
from base64 import b64encode

import pytest
from django.db import connection

from tests.api.test_access import cause
from tests.builders import flag, make_post
from vangnet.logs import DiscreetFormatter

POSTS = "/api/v1/posts/"


@pytest.mark.parametrize(
    ("body", "content_type", "expected"),
    [
        ("{", "application/json", (400, "parse_error")),
        (b'"\xff"', "application/json", (400, "parse_error")),
        ("[" * 500_000, "application/json", (400, "parse_error")),
        ("[]", "application/json", (400, "invalid")),
        ("null", "application/json", (400, "invalid")),
        ('{"source": "a", "posts": [], "\\ud800": 1}', "application/json", (400, "invalid")),
        (" " * 2_000_001, "application/json", (413, "too_large")),
        ("text=moe", "application/x-www-form-urlencoded", (415, "unsupported_media_type")),
    ],
    ids=range(8),
)
def test_an_unreadable_body_gets_its_cause_as_json(api, body, content_type, expected):
    assert cause(api.generic("POST", POSTS, body, content_type)) == expected


def test_a_chunked_body_is_not_taken_for_an_empty_one(api):
    assert cause(api.generic("POST", POSTS, HTTP_TRANSFER_ENCODING="chunked")) == (411, "length_required")


def test_wrong_paths_methods_filters_and_cursors_get_json(api):
    assert cause(api.post("/api/v1/posts", {})) == (404, "not_found")
    assert cause(api.get(f"{POSTS}{10**30}/")) == (404, "not_found")
    assert cause(api.delete(POSTS)) == (405, "method_not_allowed")
    assert cause(api.get(POSTS, {"sorce": "forum"})) == (400, "invalid")
    assert cause(api.get(POSTS, {"cursor": b64encode(b"p=moe").decode()})) == (404, "not_found")


@pytest.mark.parametrize(
    "odd", [None, True, 10**30, -1.5, "", "\0", "\ud800", [[]], {"\ud800": ["\ud800"]}], ids=range(9)
)
def test_no_odd_value_in_any_field_breaks_a_call(api, odd):
    post = make_post()
    case = flag(post).pk
    api.post(f"/api/v1/cases/{case}/take/")
    bodies = {
        "posts/": {"source": "a", "archive": False, "text": "a", "id": "1", "posted_at": "2026-01-01"},
        "score/": {"texts": [], "fast": True},
        "annotations/": {"post": post.pk, "answers": {"relevance": ["unrelated"]}, "spans": []},
        "cases/": {"post": post.pk, "reason": "doubt"},
        f"cases/{case}/hand_over/": {"recipient": "nobody"},
        f"cases/{case}/follow_up/": {"at": "2001-01-01", "last_flag": 1, "note": "a"},
        f"cases/{case}/close/": {"outcome": "no_action", "last_flag": 0},
    }
    for path, body in bodies.items():
        for field in body:
            reply = api.generic(
                "POST", f"/api/v1/{path}", json.dumps(body | {field: odd}), "application/json"
            )
            assert reply.status_code < 500, (path, field)


def test_errors_are_english_unless_dutch_is_asked_for(api, settings):
    settings.LANGUAGE_CODE = "nl"
    assert api.post(POSTS, {"text": "a"}).json()["detail"] == "source: This field is required."
    assert "Dit veld" in api.post(POSTS, {"text": "a"}, headers={"Accept-Language": "nl"}).json()["detail"]


def test_a_crash_shows_the_post_in_neither_the_answer_nor_the_log(api, caplog):
    def crash_on_posts(execute, sql, params, many, context):
        if "annotation_post" in sql:
            raise RuntimeError(params)
        return execute(sql, params, many, context)

    caplog.handler.setFormatter(DiscreetFormatter())
    post = {"source": "forum", "text": "geheim"}
    with connection.execute_wrapper(crash_on_posts):
        reply = api.post(POSTS, post)
    assert cause(reply) == (500, "server_error")
    assert "RuntimeError" in caplog.text
    assert "geheim" not in caplog.text + reply.text
