import json

from django.conf import settings
from sklearn.metrics import roc_auc_score

from annotation.files import settle
from annotation.scheme import SCHEME, validate
from learning.starter import starter_posts

DEMO = [json.loads(line) for line in (settings.ASSETS / "fixtures/demo.jsonl").read_bytes().splitlines()]


def test_every_starter_post_is_annotated_by_the_scheme():
    posts = starter_posts()
    assert len(posts) > 1800
    for post in posts:
        assert settle(post.text) == post.text
        validate(SCHEME, text=post.text, answers=post.answers[0], spans=post.spans)


def test_the_starter_model_has_not_seen_the_demo():
    assert not {row["text"] for row in DEMO} & {post.text for post in starter_posts()}


def test_neither_length_nor_capitals_give_the_label_away():
    posts = starter_posts()
    severe = [post.labels["severe"] for post in posts]
    for clue in (len, str.islower):
        assert 0.4 < roc_auc_score(severe, [clue(post.text) for post in posts]) < 0.6
