from celery import shared_task

from annotation.models import Import
from annotation.work.doorbell import ring
from triage.search.index import index_batch, note_corrections

BATCHES = 200  # then the tasks that share this worker get their turn


@shared_task
def index_posts() -> None:
    note_corrections()
    for _ in range(BATCHES):
        if Import.is_any_running() or not index_batch():  # new posts first: they may need a case
            return
    ring("triage.search.tasks.index_posts")
