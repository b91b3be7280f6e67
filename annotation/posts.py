"""Storing posts: the duplicate rule, twins and pseudonyms."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b

from django.db import transaction
from django.utils import timezone

from annotation.files import Record
from annotation.files.records import ABSENT
from annotation.models import Author, Import, Post, Source, Unscored
from annotation.work.bulk import as_stored, insert_new
from annotation.work.doorbell import ring

# What sources write in place of an author. Taken for one, it would put many people in one case.
NAMELESS = ABSENT - {"nat"} | {
    "anon",
    "anoniem",
    "anonyme",
    "anonymous",
    "gast",
    "guest",
    "[deleted]",
    "[removed]",
}


@dataclass(frozen=True, slots=True)
class NewPost:
    """A post that does not come from a file. Its text is already settled."""

    text: str
    id: str = ""
    author: str = ""
    posted_at: datetime | None = None
    link: str = ""
    genre: str = ""


@dataclass(frozen=True, slots=True)
class ExportedPost(NewPost):
    """A post from an export, whose author and text may no longer be those that identified it."""

    pseudonym: str = ""
    identity: bytes = b""


def identity(source: Source, post: NewPost | Record) -> bytes:
    """The same source and id or, without an id, the same source, author, time and text."""
    if isinstance(post, ExportedPost) and post.identity:
        return post.identity
    time = post.posted_at.timestamp() if post.posted_at else None
    parts = (source.pk, post.id) if post.id else (source.pk, post.author, time, post.text)
    return blake2b("\0".join(map(str, parts)).encode(), digest_size=16).digest()


def twin_key(text: str) -> int:
    words = b" ".join(text.casefold().encode().split())
    return int.from_bytes(blake2b(words, digest_size=8).digest(), signed=True)


def new_pseudonym() -> str:
    """Pronounceable, so that staff can say it at a handover; random, so that it reveals nothing."""
    number = secrets.randbits(64)
    letters = []
    for choices in ("bdfgklmnprstvz", "aeiou") * 3:
        number, position = divmod(number, len(choices))
        letters.append(choices[position])
    return f"{''.join(letters).capitalize()}-{number % 90 + 10}"


def _author_keys(source: Source, posts: Sequence[NewPost | Record]) -> dict[str, int]:
    names = {post.author for post in posts if post.author.lower() not in NAMELESS}
    known = {post.author: post.pseudonym for post in posts if isinstance(post, ExportedPost)}
    rows = [
        {"source_id": source.pk, "name": name, "pseudonym": known.get(name) or new_pseudonym()}
        for name in sorted(names)
    ]
    insert_new(Author, rows)
    return dict(Author.objects.filter(source=source, name__in=names).values_list("name", "pk"))


@transaction.atomic
def store_posts(
    *, source: Source, posts: Sequence[NewPost | Record], batch: Import | None = None
) -> list[int]:
    """Store up to a batch of posts as unscored, and return the keys of those that were new."""
    is_live = batch.is_live if batch else True
    authors = _author_keys(source, posts)
    rows = [
        {
            "identity": identity(source, post),
            "twin_key": twin_key(post.text),
            "author_id": authors.get(post.author),
            "external_id": post.id,
            "posted_at": as_stored(post.posted_at),
            "genre": post.genre or source.genre,
            "link": post.link,
            "text": post.text,
        }
        for post in posts
    ]
    keys = insert_new(
        Post,
        rows,
        source_id=source.pk,
        batch_id=batch and batch.pk,
        is_live=is_live,
        received_at=timezone.now(),
    )
    insert_new(Unscored, [{"post_id": key} for key in keys], is_live=is_live)
    if keys:
        ring("learning.tasks.score_posts")
    return keys


def count_differing(*, source: Source, posts: Sequence[NewPost | Record]) -> int:
    """How many of these posts share their id with a stored post that says something else."""
    offered = [(identity(source, post), twin_key(post.text)) for post in posts if post.id]
    stored = Post.objects.filter(identity__in=[key for key, _ in offered]).values_list("identity", "twin_key")
    same = {(bytes(key), twin) for key, twin in stored}
    return sum(pair not in same for pair in offered)
