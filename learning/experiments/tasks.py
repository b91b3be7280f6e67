from celery import shared_task
from django.db import transaction
from django.utils import timezone

from annotation.work.doorbell import ring
from learning.experiments.models import Experiment, Vector
from learning.experiments.studies import WORKERS
from learning.experiments.work.leases import with_work
from learning.experiments.work.process import work_apart


@shared_task
def run_experiments() -> None:
    with transaction.atomic():
        expired = Experiment.objects.filter(vectors_until__lt=timezone.now())
        Vector.objects.filter(experiment__in=expired).delete()
        expired.update(vectors_until=None)
    if with_work().exists():
        ring(WORKERS)  # this worker is about to be busy, so the ring wakes the next
        work_apart()
