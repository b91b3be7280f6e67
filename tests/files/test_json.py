import json

import pytest

from .samples import opened, read, refusal, texts

POSTS = [{"id": 1234567890123456789, "text": "één 😭"}, {"id": 2, "text": "twee", "author": {"name": "an"}}]
LINES = "\n".join(map(json.dumps, POSTS))


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(POSTS),
        json.dumps(POSTS, indent=2, ensure_ascii=False).encode("utf-16"),
        json.dumps({"message": "ok", "tags": ["a"], "users": [{"id": 9}], "posts": POSTS}, indent=2),
        json.dumps({"data": {"children": [{"data": post} for post in POSTS]}}),
        LINES,
        "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    ],
)
def test_every_shape_gives_the_same_posts(content):
    assert [(row.id, row.text, row.author) for row in read(content)] == [
        ("1234567890123456789", "één 😭", ""),
        ("2", "twee", "an"),
    ]


def test_one_post_alone_is_a_file_too():
    assert texts('{"id": 1, "text": "hallo", "annotations": [{"label": 1}]}\n') == ["hallo"]


def test_a_null_author_does_not_hide_the_nested_ones():
    rows = read('[{"text": "a", "author": null}, {"text": "b", "author": {"id": 3, "name": "an"}}]')
    assert [row.author for row in rows] == ["", "an"]


def test_labels_arrive_as_text():
    (row,) = read('[{"text": "a", "severe": 1, "high": false}]')
    assert row.cells == {"text": "a", "severe": "1", "high": "false"}


def test_nul_and_half_an_emoji_are_dropped_everywhere():
    (row,) = read(r'[{"text": "a\u0000b\ud83d", "x\u0000": "\udc00y"}]')
    assert (row.text, row.cells) == ("ab", {"text": "ab", "x": "y"})


def test_a_broken_line_is_rejected_with_its_number_and_content():
    _, broken, last = read('{"text": "a"}\n\n{"text": "b\n{"text": "c"}\n')
    assert (broken.row, broken.cells, last.text) == (3, {"text": '{"text": "b'}, "c")


def test_a_list_that_was_cut_off_is_refused_with_its_line():
    message = refusal('[\n{"text": "a"},\n{"text": "geheim')
    assert "at line 3" in message
    assert "geheim" not in message


def test_a_long_list_is_read_to_its_end():
    posts = [f"{number} " + "x" * 5_000 for number in range(1_500)]
    assert texts(json.dumps([{"text": text} for text in posts])) == posts


@pytest.mark.parametrize(
    "document",
    [{"posts": POSTS, "replies": POSTS}, {"text": "a", "author": "an", "replies": POSTS}],
)
def test_posts_in_two_places_are_refused_rather_than_half_read(document):
    assert "more than one place" in refusal(json.dumps(document))


@pytest.mark.parametrize("content", ["[]", '["a", "b"]', '{"1": {"text": "a"}, "2": {"text": "b"}}'])
def test_json_without_a_list_of_objects_is_refused(content):
    assert refusal(content).startswith("The JSON holds no posts")


def test_a_nested_column_can_be_chosen():
    file = opened('{"message": "ok", "data": [{"a": {"b": "hallo"}}]}', columns={"text": "a.b"})
    assert [row.text for row in file] == ["hallo"]
