"""Reading a feed: its first page, then the older pages back to where it had been read."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from annotation.models import Import, Source
from annotation.polling.fetching import fetch_first_page, fetch_older_page
from annotation.polling.models import Bookmark, Feed, Gap
from annotation.polling.outbound import Refused
from annotation.polling.pages import Page, Unreadable, in_parts
from annotation.polling.silence import watch_source
from annotation.posts import NewPost, identity, store_posts
from annotation.work.bulk import batches

RECENT = timedelta(days=1)
RECENT_WITHOUT_DATE = 50
OLDER_PAGES_PER_POLL = 4  # so that catching up holds up neither new posts nor other sources


def read_feed(*, feed: Feed) -> None:
    if fetched := fetch_first_page(feed):
        _take_first_page(feed, *fetched)
    for _page in range(OLDER_PAGES_PER_POLL):
        if gap := feed.gaps.exclude(url="").first():
            _narrow(feed, gap)


@transaction.atomic
def _take_first_page(feed: Feed, page: Page, conditions: dict[str, str]) -> None:
    source, now = feed.watch.source, timezone.now()
    if feed.read_until is None:
        _store_first_poll(feed, page.posts)
    else:
        _store(source, _unseen(source, page.posts, feed))
        _follow(Gap(feed=feed, seen=feed.seen, read_until=feed.read_until, ends_at=now), page)
    times = [post.posted_at for post in page.posts if post.posted_at and post.posted_at <= now]
    Feed.objects.filter(pk=feed.pk).update(
        conditions=conditions,
        seen=[identity(source, post).hex() for post in page.posts],
        read_until=max(times, default=now),
    )


def _store_first_poll(feed: Feed, posts: list[NewPost]) -> None:
    """What a source already held is an archive, which alerts nobody, except for its last day."""
    source, since = feed.watch.source, timezone.now() - RECENT
    recent: list[NewPost] = []
    past: list[NewPost] = []
    for position, post in enumerate(posts):
        is_recent = post.posted_at >= since if post.posted_at else position < RECENT_WITHOUT_DATE
        (recent if is_recent else past).append(post)
    _store(source, recent)
    if past:
        batch = Import.objects.create(
            source=source,
            file_name=feed.host,
            is_live=False,
            language=feed.language,
            state=Import.State.DONE,
            progress=1,
        )
        batch.created = _store(source, past, batch)
        batch.save()


def _narrow(feed: Feed, gap: Gap) -> None:
    url, source = gap.url, feed.watch.source
    gap.tries_left -= 1
    try:
        page = fetch_older_page(feed, url)
    except Exception as error:
        is_final = isinstance(error, Refused) or (isinstance(error, Unreadable) and error.is_gone)
        if is_final or not gap.tries_left:
            gap.url = ""
        gap.save()
        if gap.url:
            raise
        return
    # The last page that is needed also holds the past, which was never meant for the desk.
    since = (gap.read_until or gap.ends_at) - RECENT
    _store(source, [post for post in _unseen(source, page.posts, gap) if (post.posted_at or since) >= since])
    _follow(gap, page)


def _follow(gap: Gap, page: Page) -> None:
    """After this page the gap is closed, goes on at the next page, or is out of reach."""
    source, seen = gap.feed.watch.source, set(gap.seen)
    is_old = [
        identity(source, post).hex() in seen
        or bool(post.posted_at and gap.read_until and post.posted_at < gap.read_until)
        for post in page.posts
    ]
    # While there are more pages only the last post counts, because an old one may be pinned on top.
    is_closed = not is_old or (is_old[-1] if page.older else any(is_old) or not seen)
    if is_closed:
        Gap.objects.filter(pk=gap.pk).delete()
        return
    gap.url = page.older if gap.tries_left and page.older != gap.url else ""
    gap.ends_at = min(gap.ends_at, page.posts[-1].posted_at or gap.ends_at)
    gap.save()


def _unseen(source: Source, posts: list[NewPost], bookmark: Bookmark) -> list[NewPost]:
    """Judged without the stored posts, so that one that was erased does not come back."""
    seen = set(bookmark.seen)
    return [post for post in posts if identity(source, post).hex() not in seen]


def _store(source: Source, posts: list[NewPost], batch: Import | None = None) -> int:
    parts = [part for post in reversed(posts) for part in in_parts(post)]
    created = sum(len(store_posts(source=source, posts=some, batch=batch)) for some in batches(parts))
    if created:
        watch_source(source=source)
    return created
