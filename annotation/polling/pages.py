"""What a reader makes of one answer, whichever kind of source gave it."""

from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256

from annotation.files import MAX_POST_CHARACTERS, settle
from annotation.files.limits import MAX_CHARACTERS
from annotation.posts import NewPost

LONGEST_ID = MAX_CHARACTERS["id"] - 10  # leaves room for the number of a part


class Unreadable(Exception):
    """The source answered, but not with posts. The message says why."""

    def __init__(self, message: str, *, retry_after: float = 0, is_gone: bool = False) -> None:
        super().__init__(message)
        self.retry_after, self.is_gone = retry_after, is_gone


@dataclass(frozen=True, repr=False)
class Page:
    posts: list[NewPost]  # in the source's order, which is newest first if it has more pages
    older: str = ""  # the address of the next page


def make_post(
    *, title: str, body: str, id: str, author: str, posted_at: datetime | None, link: str
) -> NewPost:
    """A settled post whose id, author and link fit their columns."""
    title, body, id, link = map(settle, (title, body, id, link))
    # Microblogs repeat their first words as a title; a reply's title is somebody else's words.
    is_own_title = not body.startswith(title.rstrip(".…")) and not title.lower().startswith("re:")
    return NewPost(
        text=f"{title}\n\n{body}".strip() if is_own_title or not body else body,
        id=id if len(id) <= LONGEST_ID else sha256(id.encode()).hexdigest(),
        author=settle(author)[: MAX_CHARACTERS["author"]],
        posted_at=posted_at,
        link=link if len(link) <= MAX_CHARACTERS["link"] else "",
    )


def in_parts(post: NewPost) -> list[NewPost]:
    """An over-long post becomes several, since nobody is there to shorten it. One without text, none."""
    parts: list[NewPost] = []
    text = post.text
    while text:
        end = MAX_POST_CHARACTERS
        if len(text) > end and (space := max(text.rfind(mark, end // 2, end) for mark in " \n")) > 0:
            end = space
        suffix = f"#{len(parts) + 1}" if parts and post.id else ""
        parts.append(replace(post, text=text[:end].rstrip(), id=post.id + suffix))
        text = text[end:].lstrip()
    return parts
