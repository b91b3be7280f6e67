from contextlib import suppress

from django.utils.translation import gettext as _
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from annotation.polling import discourse, outbound, rss
from annotation.polling.models import Feed
from annotation.polling.pages import Page, Unreadable

READERS = {Feed.Kind.RSS: rss, Feed.Kind.DISCOURSE: discourse}
CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


def fetch_first_page(feed: Feed) -> tuple[Page, dict[str, str]] | None:
    """The page and the conditions for the next request, or nothing if it has not changed."""
    reader = READERS[Feed.Kind(feed.kind)]
    response = outbound.request(
        "GET", reader.first_page(feed), headers=reader.headers(feed) | feed.conditions
    )
    if response.status == 304 and feed.conditions:
        return None
    conditions = {ask: response.headers[name] for name, ask in CONDITIONS.items() if name in response.headers}
    return reader.read(feed, _accepted(response)), conditions


def fetch_older_page(feed: Feed, url: str) -> Page:
    reader = READERS[Feed.Kind(feed.kind)]
    return reader.read(feed, _accepted(outbound.request("GET", url, headers=reader.headers(feed))))


def _accepted(response: outbound.Response) -> outbound.Response:
    if response.status == 200:
        return response
    is_gone = response.status in (404, 410)
    if is_gone:
        text = _("There is nothing at this address (HTTP %d).")
    elif response.status in (401, 403):
        text = _("The source refuses access (HTTP %d). Check the address and any API key.")
    elif response.status == 429:
        text = _("The source asks Vangnet to slow down (HTTP %d).")
    else:
        text = _("The source answers with an error (HTTP %d).")
    raise Unreadable(text % response.status, retry_after=_retry_after(response), is_gone=is_gone)


def _retry_after(response: outbound.Response) -> float:
    with suppress(InvalidHeader, ValueError):
        return Retry().parse_retry_after(response.headers.get("Retry-After", ""))
    return 0
