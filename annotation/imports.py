"""Importing a file of posts, in batches that a killed worker can take up again."""

from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from itertools import islice
from typing import BinaryIO

from django.utils import timezone

from annotation.files import PostFile, Record, Rejection, UnreadableFile
from annotation.models import Import, RejectedRow
from annotation.posts import count_differing, store_posts
from annotation.work.bulk import Item, batches, polite_transaction
from annotation.work.doorbell import ring

LEASE = timedelta(minutes=1)
CHECKING_SHARE = 0.2  # of the progress bar

Progress = Callable[[float], None]


def read_posts(stream: BinaryIO, columns: dict[str, str] | None = None) -> PostFile:
    return PostFile(stream, zone=timezone.get_default_timezone(), columns=columns)


def start_import(*, batch: Import, columns: dict[str, str]) -> None:
    waiting = Import.objects.filter(pk=batch.pk, state=Import.State.PREVIEW)
    waiting.update(state=Import.State.PENDING, columns=columns)
    ring("annotation.tasks.import_uploads")


def advance(*, batch: Import, share: float, progress: Progress = lambda share: None) -> None:
    """Save how far the import is, which also renews its lease."""
    batch.progress, batch.leased_until = share, timezone.now() + LEASE
    batch.save()
    progress(share)


def run_import(*, batch: Import, stream: BinaryIO, progress: Progress = lambda share: None) -> None:
    try:
        file = read_posts(stream, batch.columns)
        batch.header, batch.columns = file.header, file.columns
        # Read to the end first, so that a file that breaks halfway stores nothing.
        for _ in batches(file, 5000):
            advance(batch=batch, share=file.progress * CHECKING_SHARE, progress=progress)
        for rows in remaining_batches(batch, file):
            with polite_transaction():
                _store_rows(batch, rows)
                advance(
                    batch=batch,
                    share=CHECKING_SHARE + file.progress * (1 - CHECKING_SHARE),
                    progress=progress,
                )
    except UnreadableFile as error:
        finish_import(batch=batch, error=str(error))
    else:
        finish_import(batch=batch)


def remaining_batches(batch: Import, rows: Iterable[Item]) -> Iterator[list[Item]]:
    """The counts are saved with the rows that they count, so they tell where a killed import was."""
    return batches(islice(rows, batch.created + batch.duplicates + batch.rejected, None))


def _store_rows(batch: Import, rows: list[Record | Rejection]) -> None:
    records = [row for row in rows if isinstance(row, Record)]
    created = len(store_posts(source=batch.source, posts=records, batch=batch))
    batch.created += created
    batch.duplicates += len(records) - created
    if created < len(records):
        batch.differing += count_differing(source=batch.source, posts=records)
    reject_rows(batch=batch, rows=[row for row in rows if isinstance(row, Rejection)])


def reject_rows(*, batch: Import, rows: list[Rejection]) -> None:
    RejectedRow.objects.bulk_create(
        RejectedRow(batch=batch, row=row.row, reason=row.reason, cells=row.cells) for row in rows
    )
    batch.rejected += len(rows)


def finish_import(*, batch: Import, error: str = "") -> None:
    batch.state = Import.State.FAILED if error else Import.State.DONE
    batch.error, batch.progress = error, 1
    batch.save(update_fields=["state", "error", "progress", "header", "columns"])
    batch.chunks.all().delete()
