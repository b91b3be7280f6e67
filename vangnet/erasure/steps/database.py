"""Deleted rows linger in a database's files until it has been rewritten."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection

from triage.search.index import purge_index
from vangnet.erasure.rules import personal_tables

PATIENCE = 120  # seconds
LONGEST_BATCH = 10
PAUSE = 0.2
LOCK_NOT_AVAILABLE = "55P03"
OTHERS = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
BEGAN_BEFORE = f"SELECT EXISTS ({OTHERS} AND backend_type = 'client backend' AND xact_start < %s)"
# A rewrite keeps deleted rows while an older snapshot lives here, or an older writer in any database.
IS_BEHIND_ALL = f"""SELECT pg_snapshot_xmin(pg_current_snapshot()) > %s::xid8
    AND NOT EXISTS ({OTHERS} AND age(backend_xmin) >= age(%s::xid8::xid))"""


class StillInUse(Exception):
    """Something has long been reading the database as it was before the erasure."""


def await_batches() -> None:
    """Those that were held against the opt-out list as it was. SQLite has only one writer at a time."""
    if connection.vendor == "postgresql":
        now = _run("SELECT now()")
        with suppress(StillInUse):  # then it is no batch, but a backup or the like
            _until(lambda: not _run(BEGAN_BEFORE, now), LONGEST_BATCH)


def rewrite_database() -> None:
    with closing(connection):  # so that the next one has the usual settings
        (_rewrite_sqlite if connection.vendor == "sqlite" else _rewrite_postgresql)()


def _rewrite_sqlite() -> None:
    # Rewriting makes a copy as large as the database: it belongs in the home, not in memory.
    folder = str(settings.FILE_UPLOAD_TEMP_DIR).replace("'", "''")
    _run(f"PRAGMA temp_store_directory='{folder}'")
    _run("PRAGMA temp_store=FILE")
    purge_index()
    _run("VACUUM")
    _run("PRAGMA busy_timeout=500")  # writers are held up while a checkpoint waits
    _until(lambda: _run("PRAGMA wal_checkpoint(TRUNCATE)") == 0, PATIENCE)  # its busy flag


def _rewrite_postgresql() -> None:
    transaction = _run("SELECT pg_current_xact_id()::text")
    _until(lambda: _run(IS_BEHIND_ALL, transaction, transaction), PATIENCE)
    _run("SET lock_timeout = '500ms'")  # all who want a table queue behind a rewrite that waits for it
    # ANALYZE, because the planner's statistics quote values.
    for table in map(connection.ops.quote_name, personal_tables()):
        _until(partial(_gets_lock, partial(_run, f"VACUUM (FULL, ANALYZE) {table}")), PATIENCE)
    _until(partial(_gets_lock, purge_index), PATIENCE)


def _run(statement: str, *values: Any) -> Any:
    """Its first value, if it gives one."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return cursor.description and cursor.fetchone()[0]


def _gets_lock(work: Callable[[], object]) -> bool:
    try:
        work()
    except OperationalError as error:
        if getattr(error.__cause__, "pgcode", "") != LOCK_NOT_AVAILABLE:
            raise
        return False
    return True


def _until(succeeds: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not succeeds():
        if time.monotonic() > deadline:
            raise StillInUse
        time.sleep(PAUSE)
