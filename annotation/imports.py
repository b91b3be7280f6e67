"""Importing a file of posts, in batches that a killed worker can take up again."""

from collections.abc import Callable
from datetime import timedelta
from itertools import islice
from typing import BinaryIO

from django.utils import timezone

from annotation.files import PostFile, Record, Rejection, UnreadableFile
from annotation.models import Import, RejectedRow
from annotation.posts import count_differing, store_posts
from annotation.work.bulk import batches, polite_transaction
from annotation.work.doorbell import ring

LEASE = timedelta(minutes=1)
CHECKING_SHARE = 0.2  # of the progress bar


def read_posts(stream: BinaryIO, columns: dict[str, str] | None = None) -> PostFile:
    return PostFile(stream, zone=timezone.get_default_timezone(), columns=columns)


def start_import(*, batch: Import, columns: dict[str, str]) -> None:
    waiting = Import.objects.filter(pk=batch.pk, state=Import.State.PREVIEW)
    waiting.update(state=Import.State.PENDING, columns=columns)
    ring("annotation.tasks.import_uploads")


def run_import(
    *, batch: Import, stream: BinaryIO, progress: Callable[[float], None] = lambda share: None
) -> None:
    def advance(share: float) -> None:
        batch.progress, batch.leased_until = share, timezone.now() + LEASE
        batch.save()
        progress(share)

    try:
        file = read_posts(stream, batch.columns)
        batch.header, batch.columns = file.header, file.columns
        # Read to the end first, so that a file that breaks halfway stores nothing.
        for _ in batches(file, 5000):
            advance(file.progress * CHECKING_SHARE)
        for rows in batches(islice(file, batch.created + batch.duplicates + batch.rejected, None)):
            with polite_transaction():
                _store_rows(batch, rows)
                advance(CHECKING_SHARE + file.progress * (1 - CHECKING_SHARE))
    except UnreadableFile as error:
        finish_import(batch=batch, error=str(error))
    else:
        finish_import(batch=batch)


def _store_rows(batch: Import, rows: list[Record | Rejection]) -> None:
    records = [row for row in rows if isinstance(row, Record)]
    created = len(store_posts(source=batch.source, posts=records, batch=batch))
    RejectedRow.objects.bulk_create(
        RejectedRow(batch=batch, row=row.row, reason=row.reason, cells=row.cells)
        for row in rows
        if isinstance(row, Rejection)
    )
    batch.created += created
    batch.duplicates += len(records) - created
    if created < len(records):
        batch.differing += count_differing(source=batch.source, posts=records)
    batch.rejected += len(rows) - len(records)


def finish_import(*, batch: Import, error: str = "") -> None:
    batch.state = Import.State.FAILED if error else Import.State.DONE
    batch.error, batch.progress = error, 1
    batch.save(update_fields=["state", "error", "progress", "header", "columns"])
    batch.chunks.all().delete()
