"""Storing posts: the duplicate rule, twins and pseudonyms."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b
from itertools import compress

from django.db import transaction
from django.utils import timezone

from annotation import opt_outs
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
_AS_SPACES = bytes.maketrans(b"\t\n\r\v\f", b"     ")


@dataclass(frozen=True, slots=True, repr=False)  # a repr would put the post in logs
class NewPost:
    """A post that does not come from a file. Its text is already settled."""

    text: str
    id: str = ""
    author: str = ""
    posted_at: datetime | None = None
    link: str = ""
    genre: str = ""


@dataclass(frozen=True, slots=True, repr=False)
class ExportedPost(NewPost):
    """A post from an export, whose author and text may no longer be those that identified it."""

    pseudonym: str = ""
    identity: bytes = b""


@dataclass(frozen=True)
class Intake:
    keys: list[int]  # of the new posts
    is_admitted: list[bool]  # for each post that was offered

    @property
    def opted_out(self) -> int:
        return self.is_admitted.count(False)

    @property
    def duplicates(self) -> int:
        return self.is_admitted.count(True) - len(self.keys)


def identity(source: Source, post: NewPost | Record) -> bytes:
    """The same source and id or, without an id, the same source, author, time and text."""
    if isinstance(post, ExportedPost) and post.identity:
        return post.identity
    time = post.posted_at.timestamp() if post.posted_at else None
    parts = (source.pk, post.id) if post.id else (source.pk, post.author, time, post.text)
    return blake2b("\0".join(map(str, parts)).encode(), digest_size=16).digest()


def twin_key(text: str) -> int:
    words = text.casefold().encode().translate(_AS_SPACES).strip()
    if b"  " in words:  # splitting every post would take a tenth of an import
        words = b" ".join(words.split())
    return int.from_bytes(blake2b(words, digest_size=8).digest(), signed=True)


def new_pseudonym() -> str:
    """Pronounceable, so that staff can say it at a handover; random, so that it reveals nothing."""
    number = secrets.randbits(64)
    letters = []
    for choices in ("bdfgklmnprstvz", "aeiou") * 3:
        number, position = divmod(number, len(choices))
        letters.append(choices[position])
    return f"{''.join(letters).capitalize()}-{number % 90 + 10}"


def own_mark(post: NewPost | Record) -> str:
    return (
        opt_outs.id_mark(post.id) if post.id else opt_outs.words_mark(post.author, post.posted_at, post.text)
    )


def _marks_of(post: NewPost | Record) -> list[str]:
    """What the opt-out list may know a post by."""
    marks = [own_mark(post), opt_outs.author_mark(post.author)]
    return [*marks, opt_outs.identity_mark(post.identity)] if isinstance(post, ExportedPost) else marks


def admitted(source: Source, posts: Sequence[NewPost | Record]) -> list[bool]:
    """For each post, whether the opt-out list lets it in."""
    lists = list(opt_outs.lists_of(source))
    if not lists:
        return [True] * len(posts)
    marks = [_marks_of(post) for post in posts]
    barred = opt_outs.listed(lists, {mark for own in marks for mark in own})
    return [barred.isdisjoint(own) for own in marks]


def _author_keys(source: Source, posts: Sequence[NewPost | Record]) -> dict[str, int]:
    names = {post.author for post in posts if post.author.lower() not in NAMELESS}
    known = {post.author: post.pseudonym for post in posts if isinstance(post, ExportedPost)}
    rows = [
        {"source_id": source.pk, "name": name, "pseudonym": known.get(name) or new_pseudonym()}
        for name in sorted(names)
    ]
    insert_new(Author, rows)
    return dict(Author.objects.filter(source=source, name__in=names).values_list("name", "pk"))


class Offer:
    """Up to a batch of posts, ready to be stored. Make it before a transaction, as others wait for that."""

    def __init__(self, source: Source, posts: Sequence[NewPost | Record]) -> None:
        self.source, self.posts = source, posts
        self.rows = [
            {
                "identity": identity(source, post),
                "twin_key": twin_key(post.text),
                "external_id": post.id,
                "posted_at": as_stored(post.posted_at),
                "genre": post.genre or source.genre,
                "link": post.link,
                "text": post.text,
            }
            for post in posts
        ]

    @transaction.atomic
    def store(self, batch: Import | None = None) -> Intake:
        is_admitted = admitted(self.source, self.posts)
        posts = list(compress(self.posts, is_admitted))
        is_live = batch.is_live if batch else True
        authors = _author_keys(self.source, posts)
        rows = zip(compress(self.rows, is_admitted), posts, strict=True)
        keys = insert_new(
            Post,
            [row | {"author_id": authors.get(post.author)} for row, post in rows],
            source_id=self.source.pk,
            batch_id=batch and batch.pk,
            is_live=is_live,
            received_at=timezone.now(),
        )
        insert_new(Unscored, [{"post_id": key} for key in keys], is_live=is_live)
        if keys:
            ring("learning.tasks.score_posts")
        return Intake(keys, is_admitted)


def store_posts(
    *, source: Source, posts: Sequence[NewPost | Record], batch: Import | None = None
) -> list[int]:
    """Store up to a batch of posts as unscored, and return the keys of those that were new."""
    return Offer(source, posts).store(batch).keys


def count_differing(*, source: Source, posts: Sequence[NewPost | Record]) -> int:
    """How many of these posts share their id with a stored post that says something else."""
    offered = [(identity(source, post), twin_key(post.text)) for post in posts if post.id]
    stored = Post.objects.filter(identity__in=[key for key, _ in offered]).values_list("identity", "twin_key")
    same = {(bytes(key), twin) for key, twin in stored}
    return sum(pair not in same for pair in offered)
