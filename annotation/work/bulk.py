import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models, transaction

from annotation.work.journal import shorten_log
from annotation.work.turns import NAP_MILLISECONDS

BATCH = 500

Item = TypeVar("Item")
Row = dict[str, Any]  # by column; the rows of one call list their columns in one order


def batches(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def as_stored(value: Any) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


def insert_new(model: type[models.Model], rows: Sequence[Row], **shared: Any) -> list[int]:
    """Insert the rows that break no unique constraint, and return their keys."""
    return _insert(model, rows, shared, replace=False)


def upsert(model: type[models.Model], rows: Sequence[Row], **shared: Any) -> None:
    """Insert the rows, or overwrite those with the same primary key."""
    _insert(model, rows, shared, replace=True)


def _insert(model: type[models.Model], rows: Sequence[Row], shared: Row, *, replace: bool) -> list[int]:
    # `bulk_create` cannot tell which rows were new, and takes longer to prepare values than the database
    # does to store them. Here the rows' values go to the driver as they are.
    if not rows:
        return []
    quote = connection.ops.quote_name
    key = quote(str(model._meta.pk.column))
    columns = [quote(column) for column in (*rows[0], *shared)]
    constants = [as_stored(value) for value in shared.values()]
    placeholders = ",".join([f"({','.join(['%s'] * len(columns))})"] * len(rows))
    overwrite = ",".join(f"{column}=excluded.{column}" for column in columns if column != key)
    action = f"({key}) DO UPDATE SET {overwrite}" if replace else "DO NOTHING"
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {quote(model._meta.db_table)} ({','.join(columns)}) VALUES {placeholders} "
            f"ON CONFLICT {action} RETURNING {key}",
            [value for row in rows for value in (*row.values(), *constants)],
        )
        return [key for (key,) in cursor.fetchall()]


@contextmanager
def polite_transaction() -> Iterator[None]:
    """A transaction for one batch of many. On SQLite it leaves a gap that a waiting writer cannot miss."""
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite":
        shorten_log()
        time.sleep(2 * NAP_MILLISECONDS / 1000)
