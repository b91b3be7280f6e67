"""Fills the demo with model-written posts and their model-labelled annotations."""

import json
from datetime import timedelta
from itertools import groupby
from operator import itemgetter

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from annotation.annotations import record_annotation
from annotation.models import Annotation, Post, Source
from annotation.posts import NewPost, store_posts
from annotation.quality.demo import load_second_readings

GENRES = {"jongerenforum": "forum", "microblog": "microblog", "dagboekblog": "blog"}
INTERVAL = timedelta(minutes=47)


@transaction.atomic
def load() -> None:
    if Source.objects.exists():
        return
    with (settings.ASSETS / "fixtures/demo.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    times = {row["id"]: timezone.now() - age * INTERVAL for age, row in enumerate(reversed(rows))}
    for name, group in groupby(sorted(rows, key=itemgetter("source")), key=itemgetter("source")):
        source = Source.objects.create(name=name, genre=GENRES[name])
        posts = [NewPost(row["text"], row["id"], row["author"], times[row["id"]]) for row in group]
        store_posts(source=source, posts=posts)
    load_second_readings()
    # Every other post is left for the visitor to annotate.
    for row in rows[::2]:
        post = Post.objects.get(external_id=row["id"])
        if not post.annotations.exists():
            record_annotation(
                post=post, answers=row["answers"], spans=row["spans"], origin=Annotation.Origin.IMPORT
            )
