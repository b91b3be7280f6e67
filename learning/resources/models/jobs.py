from django.db import models

from annotation.work.leases import Leased
from learning.models import Run


class Job(Leased):
    state = models.CharField(max_length=10, choices=Run.State, default=Run.State.PENDING)
    failure = models.CharField(max_length=20, choices=Run.Failure, blank=True)
    requested_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
