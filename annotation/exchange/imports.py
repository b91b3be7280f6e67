"""An import of annotations: survey the file, let a person map its labels, then store it."""

from typing import BinaryIO

from django.db import transaction

from annotation.exchange.annotated_file import AnnotatedFile
from annotation.exchange.mapping import Mapping, guess
from annotation.exchange.models import LabelImport
from annotation.exchange.storing import store_entries
from annotation.exchange.survey import Survey, survey_file
from annotation.files import UnclearColumns, UnreadableFile
from annotation.imports import Progress, advance, finish_import
from annotation.models import Import
from annotation.portions import ANNOTATED_POSTS, remaining_portions
from annotation.work.bulk import polite_transaction
from annotation.work.doorbell import ring
from annotation.work.leases import FREE


@transaction.atomic
def start_survey(*, batch: Import, columns: dict[str, str] | None = None) -> None:
    LabelImport.objects.update_or_create(batch=batch, defaults={"survey": None})
    _hand_to_worker(batch, columns=columns, is_live=False)


@transaction.atomic
def start_label_import(*, labels: LabelImport, mapping: Mapping, is_live: bool) -> None:
    if _hand_to_worker(labels.batch, is_live=is_live):
        labels.mapping = mapping
        labels.save()


def _hand_to_worker(batch: Import, **changes: object) -> bool:
    waiting = Import.objects.filter(pk=batch.pk, state=Import.State.PREVIEW)
    ring("annotation.exchange.tasks.import_annotations")
    return bool(waiting.update(state=Import.State.PENDING, progress=0, leased_until=FREE, **changes))


def proposed_mapping(survey: Survey, source: str) -> Mapping:
    """What each label became when this source last had it, or else the one of ours with its name."""
    chosen: Mapping = {}
    earlier = LabelImport.objects.filter(batch__source__name=source).order_by("pk")
    for mapping in earlier.values_list("mapping", flat=True):
        chosen |= mapping or {}
    return {
        label["name"]: chosen.get(label["name"]) or guess(label["name"], is_span=label["is_span"])
        for label in survey["labels"]
    }


def run_next_step(*, batch: Import, stream: BinaryIO) -> None:
    try:
        file = AnnotatedFile(stream, batch.columns)
        if batch.labels.mapping is not None:
            run_label_import(labels=batch.labels, file=file)
            return
        batch.header, batch.columns = file.header, file.columns
        batch.labels.format = file.format
        batch.labels.survey = survey_file(file, lambda share: advance(batch=batch, share=share))
    except UnclearColumns as unclear:
        batch.header, batch.columns = unclear.header, {}
    except UnreadableFile as error:
        finish_import(batch=batch, error=str(error))
        return
    batch.labels.save()
    batch.state = Import.State.PREVIEW
    batch.save()


def run_label_import(
    *, labels: LabelImport, file: AnnotatedFile, progress: Progress = lambda share: None
) -> None:
    """The survey has read the file to its end, so one that breaks halfway never comes this far."""
    for rows in remaining_portions(labels.batch, file.entries(labels.mapping or {}), ANNOTATED_POSTS):
        with polite_transaction():
            store_entries(labels=labels, rows=rows)
            labels.save()
            advance(batch=labels.batch, share=file.progress, progress=progress)
    finish_import(batch=labels.batch)
