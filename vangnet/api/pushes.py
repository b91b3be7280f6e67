"""Storing pushed posts, and telling the sender what became of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from django.db.models import F

from accounts.models import Token
from annotation.models import Import, Post, Source
from annotation.polling.silence import watch_source
from annotation.posts import NewPost, Offer, identity, twin_key
from annotation.work.bulk import polite_transaction


@dataclass(frozen=True)
class Receipt:
    status: str
    key: int | None = None
    differs: bool = False
    problems: dict[str, str] | None = None


def push_posts(*, source_name: str, posts: Sequence[NewPost], is_live: bool, token: Token) -> list[Receipt]:
    with polite_transaction():
        source = Source.objects.get_or_create(name=source_name)[0]
        batch = None if is_live else _archive_of(source, token)
        intake = Offer(source, posts).store(batch)
        if batch:
            Import.objects.filter(pk=batch.pk).update(
                created=F("created") + len(intake.keys),
                duplicates=F("duplicates") + intake.duplicates,
                opted_out=F("opted_out") + intake.opted_out,
            )
        else:
            watch_source(source=source)
        stored = iter(_receipts(source, list(compress(posts, intake.is_admitted)), set(intake.keys)))
        return [next(stored) if is_admitted else Receipt("opted_out") for is_admitted in intake.is_admitted]


def _archive_of(source: Source, token: Token) -> Import:
    """What one token pushes to a source's archive shows as one line on the Import page."""
    same = {"source": source, "uploader": token.owner, "file_name": f"API: {token.name}", "is_live": False}
    return Import.objects.filter(**same).first() or Import.objects.create(
        **same, state=Import.State.DONE, progress=1
    )


def _receipts(source: Source, posts: Sequence[NewPost], new: set[int]) -> list[Receipt]:
    identities = [identity(source, post) for post in posts]
    found = Post.objects.filter(identity__in=identities).values_list("identity", "pk", "twin_key")
    stored = {bytes(one): (key, twin) for one, key, twin in found}
    receipts = []
    for post, (key, twin) in zip(posts, map(stored.__getitem__, identities), strict=True):
        receipts.append(
            Receipt("created", key) if key in new else Receipt("duplicate", key, twin != twin_key(post.text))
        )
        new.discard(key)  # the same post may be in a batch twice
    return receipts
