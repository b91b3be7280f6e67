"""SQLite has one writer and no queue. It naps ever longer between tries, so bulk work starves a save."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import OperationalError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
NAP_MILLISECONDS = 1


@contextmanager
def one_turn() -> Iterator[None]:
    """The transactions inside wait for the write lock once. Those that ended stay if a later step fails."""
    failure = None
    with transaction.atomic() if transaction.get_connection().vendor == "sqlite" else nullcontext():
        try:
            yield
        except Exception as error:
            failure = error
    if failure:
        raise failure


def take_turns(*, connection: BaseDatabaseWrapper, **signal: object) -> None:
    if connection.vendor == "sqlite" and _eagerly not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _eagerly)


def _eagerly(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    """Wait as long as SQLite would for the write lock, but take the first gap."""
    database = context["connection"].connection
    if many or database.in_transaction or not sql.startswith(WRITES):
        return execute(sql, params, many, context)
    with waiting_at_most(database, NAP_MILLISECONDS) as patience:
        deadline = time.monotonic() + patience / 1000
        while True:
            try:
                return execute(sql, params, many, context)
            except OperationalError as error:
                is_busy = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
                if not is_busy or time.monotonic() > deadline:
                    raise


@contextmanager
def waiting_at_most(database: sqlite3.Connection, milliseconds: int) -> Iterator[int]:
    """Shortens the wait for a lock, and gives the usual one."""
    (usual,) = database.execute("PRAGMA busy_timeout").fetchone()
    database.execute(f"PRAGMA busy_timeout={milliseconds}")
    try:
        yield usual
    finally:
        database.execute(f"PRAGMA busy_timeout={usual}")
