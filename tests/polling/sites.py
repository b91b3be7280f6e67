"""Local stand-ins for a feed and a Discourse forum."""

import json
from datetime import timedelta
from email.utils import format_datetime
from urllib.parse import parse_qs, urlsplit

from django.utils import timezone

from annotation.models import Post
from annotation.polling.feeds import save_feed
from annotation.polling.models import Feed
from annotation.polling.tasks import poll_sources

START = timezone.now() - timedelta(hours=10)


def time_of(number):
    return START + timedelta(minutes=number)


def item(number, time=None):
    return (
        f"<item><guid>{number}</guid><description>Bericht {number}</description>"
        f"<pubDate>{format_datetime(time or time_of(number))}</pubDate></item>"
    )


def rss(*items, older="", rel="next", headers=None):
    link = f'<atom:link rel="{rel}" href="{older}"/>' if older else ""
    entries = "".join(one if isinstance(one, str) else item(one) for one in items)
    start = '<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom">'
    return 200, headers or {}, f"{start}<channel>{link}{entries}</channel></rss>"


class Forum:
    """Lists its posts as Discourse does: 50 a page, newest first, with ids below `before`."""

    def __init__(self, count):
        self.count, self.is_busy = count, False

    def __call__(self, request):
        before = parse_qs(urlsplit(request.path).query).get("before")
        if before and self.is_busy:
            return 429, {"Retry-After": 600}, ""
        rows = [
            {
                "id": number,
                "username": "lotte",
                "created_at": time_of(number).strftime("%Y-%m-%dT%H:%M:%S.000Z"),
                "cooked": f"<p>Bericht {number}</p>",
                "post_number": number,
                "topic_title": "Slapeloos",
            }
            for number in range(int(before[0]) - 1 if before else self.count, 0, -1)[:50]
        ]
        return 200, {}, json.dumps({"latest_posts": rows})


def add_feed(url, name="forum", **fields):
    feed = Feed(url=url, **fields)
    save_feed(feed=feed, source_name=name, quiet_hours=24)
    return feed


def poll(feed):
    Feed.objects.update(due_at=timezone.now())
    poll_sources()
    feed.refresh_from_db()


def stored(**conditions):
    return sorted(map(int, Post.objects.filter(**conditions).values_list("external_id", flat=True)))
