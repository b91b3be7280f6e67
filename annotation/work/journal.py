"""SQLite starts its write-ahead log afresh only in a lull. Without one, it grows by gigabytes."""

from pathlib import Path

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

from annotation.work.turns import waiting_at_most

LONG_BYTES = 64_000_000
PATIENCE_MILLISECONDS = 50  # all writers wait with it


def shorten_log() -> None:
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    if connection.in_atomic_block or log.stat().st_size < LONG_BYTES:
        return
    with connection.cursor() as cursor:
        # This copies the bulk while others write on. It falls short if a reader still needs the log.
        is_busy, written, copied = cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        if is_busy or copied < written:
            return
        with waiting_at_most(connection.connection, PATIENCE_MILLISECONDS):
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def leave_log_to_workers(*, connection: BaseDatabaseWrapper, **signal: object) -> None:
    """Whoever commits when the log is long copies it to the database. That should not be a person."""
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA wal_autocheckpoint=0")
