"""Importing a file of posts, in batches that a killed worker can take up again."""

from collections.abc import Callable
from datetime import timedelta
from itertools import compress
from typing import BinaryIO

from django.utils import timezone

from annotation import opt_outs
from annotation.files import PostFile, Record, Rejection, UnreadableFile
from annotation.models import Import, RejectedRow, Source
from annotation.portions import POSTS, remaining_portions
from annotation.posts import Offer, count_differing
from annotation.work.bulk import batches, polite_transaction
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
        for _ in batches(file.checks(), 5000):
            advance(batch=batch, share=file.progress * CHECKING_SHARE, progress=progress)
        for rows in remaining_portions(batch, file, POSTS):
            offer = Offer(batch.source, [row for row in rows if isinstance(row, Record)])
            with polite_transaction():
                _store(batch, offer)
                reject_rows(batch=batch, rows=[row for row in rows if isinstance(row, Rejection)])
                advance(
                    batch=batch,
                    share=CHECKING_SHARE + file.progress * (1 - CHECKING_SHARE),
                    progress=progress,
                )
    except UnreadableFile as error:
        finish_import(batch=batch, error=str(error))
    else:
        finish_import(batch=batch)


def _store(batch: Import, offer: Offer) -> None:
    intake = offer.store(batch)
    batch.created += len(intake.keys)
    batch.duplicates += intake.duplicates
    batch.opted_out += intake.opted_out
    if intake.duplicates:
        batch.differing += count_differing(
            source=batch.source, posts=list(compress(offer.posts, intake.is_admitted))
        )


def reject_rows(*, batch: Import, rows: list[Rejection]) -> None:
    barred = opted_out_rows(batch, [row.cells for row in rows])
    kept = [row for row, is_barred in zip(rows, barred, strict=True) if not is_barred]
    RejectedRow.objects.bulk_create(
        RejectedRow(batch=batch, row=row.row, reason=row.reason, cells=row.cells) for row in kept
    )
    batch.rejected += len(kept)
    batch.opted_out += len(rows) - len(kept)


def opted_out_rows(batch: Import, rows: list[dict[str, str]]) -> list[bool]:
    """For each row that made no post, whether it holds an author or an id that is on the opt-out list."""
    if not rows:
        return []
    named = Source.objects.filter(name__in={cells.get("source", "")[:100] for cells in rows})  # by an export
    lists = list({one for source in {batch.source, *named} for one in opt_outs.lists_of(source)})
    columns = {"id": "id", "author": "author"} | (batch.columns or {})

    def marks(cells: dict[str, str]) -> set[str]:
        # A broken row may have its author in any column, but a number there is seldom a name.
        names = [cell for name, cell in cells.items() if name == columns["author"] or not cell.isdecimal()]
        return {opt_outs.id_mark(cells.get(columns["id"], "").strip()), *map(opt_outs.author_mark, names)}

    barred = opt_outs.listed(lists, set().union(*map(marks, rows))) if lists else set()
    return [bool(barred and barred & marks(cells)) for cells in rows]


def finish_import(*, batch: Import, error: str = "") -> None:
    batch.state = Import.State.FAILED if error else Import.State.DONE
    batch.error, batch.progress = error, 1
    batch.save(update_fields=["state", "error", "progress", "header", "columns"])
    batch.chunks.all().delete()
