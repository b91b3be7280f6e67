from celery import shared_task

from annotation.exchange.imports import run_next_step
from annotation.models import Import
from annotation.tasks import drain


@shared_task
def import_annotations() -> None:
    drain(Import.objects.filter(labels__isnull=False), run_next_step)
