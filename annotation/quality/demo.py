"""Gives the demo's quality pages something to show: model-labelled readings by two invented readers."""

import json

from django.conf import settings
from django.contrib.auth.hashers import make_password

from accounts.models import User
from annotation.annotations import record_annotation
from annotation.models import Annotation, Post, Source
from annotation.posts import NewPost, store_posts

READERS = ("A", "B")


def load_second_readings() -> None:
    """Call this once the demo's posts are stored."""
    readers = {
        letter: User.objects.create(
            username=f"demo-reader-{letter.lower()}",
            name=f"Demo {letter} (model)",
            is_active=False,
            password=make_password(None),
        )
        for letter in READERS
    }
    with (settings.ASSETS / "fixtures/demo-second-readings.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    for row in rows:
        if "text" in row:  # a news report that only this file has
            source = Source.objects.get(name=row["source"])
            store_posts(source=source, posts=[NewPost(row["text"], row["id"], row["author"])])
        post = Post.objects.get(external_id=row["id"])
        for letter, reader in readers.items():
            record_annotation(post=post, annotator=reader, origin=Annotation.Origin.VOLUNTEER, **row[letter])
