"""Posts with their annotations as plain data, which every export is written from."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from annotation.exchange.disguises import reader_pseudonym, seal
from annotation.masking import mask
from annotation.models import Annotation, Post, Source
from annotation.models.posts import discreet_id

VERSION_KEY, VERSION = "vangnet", 1
PAGE = 500
# Every field of an annotation that means something in another centre, so that a new one is never forgotten.
FIELDS = {
    one.name: one for one in Annotation._meta.concrete_fields if not (one.is_relation or one.primary_key)
}

Line = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Selection:
    source: Source | None = None
    annotated_only: bool = False
    unmasked: bool = False
    with_names: bool = False

    @property
    def posts(self) -> QuerySet[Post]:
        posts = Post.objects.filter(source=self.source) if self.source else Post.objects.all()
        return posts.filter(Exists(_current().filter(post=OuterRef("pk")))) if self.annotated_only else posts

    def counts(self) -> dict[str, int]:
        annotations = _current().filter(post__source=self.source) if self.source else _current()
        return {
            "posts": self.posts.count(),
            "annotated": annotations.values("post").distinct().count(),
            "annotations": annotations.count(),
        }


def _current() -> QuerySet[Annotation]:
    return Annotation.objects.filter(is_current=True)


def lines_of(selection: Selection) -> Iterator[Line]:
    """A page at a time, so that memory stays flat and no transaction stays open for a slow download."""
    sources = dict(Source.objects.values_list("pk", "name"))
    zone = timezone.get_default_timezone()
    last = Post.objects.aggregate(last=Max("pk", default=0))["last"]
    rows = (
        selection.posts.filter(pk__lte=last)
        .order_by("pk")
        .values_list(
            "pk",
            "external_id",
            "text",
            "posted_at",
            "source",
            "genre",
            "link",
            "identity",
            "author__name",
            "author__pseudonym",
        )
    )
    after = 0
    while page := list(rows.filter(pk__gt=after)[:PAGE]):
        annotations = annotations_of(selection.posts.filter(pk__gt=after, pk__lte=page[-1][0]))
        after = page[-1][0]
        for pk, external_id, text, posted_at, source, genre, link, identity, name, pseudonym in page:
            if not selection.with_names:
                external_id = discreet_id(external_id)
            line = {
                "id": external_id or None,
                "text": text if selection.unmasked else mask(text),
                "posted_at": posted_at and posted_at.astimezone(zone).isoformat(),
                "author": pseudonym,
                "source": sources.get(source) or Source.objects.get(pk=source).name,
                "genre": genre,
                "annotations": list(annotations[pk].values()),
                VERSION_KEY: VERSION,
            }
            if selection.with_names:
                line |= {"author": name, "pseudonym": pseudonym, "link": link}
            if not external_id:
                line["key"] = seal(bytes(identity)).hex()
            yield line


def annotations_of(posts: Iterable[Post]) -> defaultdict[int, dict[int, Line]]:
    """Every revision, oldest first, by post and by its own key."""
    by_post: defaultdict[int, dict[int, Line]] = defaultdict(dict)
    rows = Annotation.objects.filter(post__in=posts).order_by("pk")
    for pk, post, user, reader, *values in rows.values_list(
        "pk", "post", "annotator", "provenance__reader", *FIELDS
    ):
        reader = reader_pseudonym(f"user {user}") if user else reader
        by_post[post][pk] = {"reader": reader or None, **dict(zip(FIELDS, values, strict=True))}
    return by_post


# Keys are sorted, as PostgreSQL and SQLite return them in different orders.
as_json = json.JSONEncoder(
    ensure_ascii=False, sort_keys=True, default=lambda moment: moment.isoformat()
).encode
