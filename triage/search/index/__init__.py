"""The full-text index.

Indexing a post as it is stored would slow every import, so a trigger only notes it in `search_pending`, and
a task moves its words to `search_words`. Another trigger removes them with the post, whatever deletes it.
"""

from types import ModuleType

from django.db import connection, transaction
from django.db.models.expressions import RawSQL

from annotation.models import Post
from annotation.work.bulk import BATCH, polite_transaction
from triage.search.index import postgresql, sqlite
from triage.search.words import Term, words_in


def _dialect() -> ModuleType:
    return sqlite if connection.vendor == "sqlite" else postgresql


@transaction.atomic
def install_index(**signal: object) -> None:
    """Create what is missing. If posts may have changed unseen, have them all indexed again."""
    if Post._meta.db_table not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        cursor.execute(_dialect().FIND_TRIGGER)
        if cursor.fetchone():
            return
        for statement in _dialect().INSTALL:
            cursor.execute(statement)
        cursor.execute("DELETE FROM search_pending")
        cursor.execute("INSERT INTO search_pending SELECT id FROM annotation_post")


def pending_count() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM search_pending")
        return cursor.fetchone()[0]


def index_batch() -> bool:
    """Index the newest pending posts, and say if there were any."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM search_pending LIMIT 1")  # without waiting for SQLite's write lock
        if not cursor.fetchone():
            return False
        with polite_transaction():
            cursor.execute(
                "DELETE FROM search_pending WHERE post_id IN (SELECT post_id FROM search_pending "
                f"ORDER BY post_id DESC LIMIT {BATCH} {_dialect().SKIP_LOCKED}) RETURNING post_id"
            )
            keys = [key for (key,) in cursor.fetchall()]
            posts = Post.objects.filter(pk__in=keys).order_by("pk").values_list("pk", "text")
            if words := {key: words_in(text) for key, text in posts}:
                _dialect().store(cursor, words)
    return bool(keys)


def matching(terms: list[Term], *, first: int, last: int) -> RawSQL:
    """The keys in this range of the posts that hold all terms."""
    return RawSQL(_dialect().MATCHING, [_dialect().query(terms), first, last])


def purge_index() -> None:
    """A deleted post is no longer found, but its words linger in the index's pages until this has run."""
    with connection.cursor() as cursor:
        cursor.execute(_dialect().PURGE)
