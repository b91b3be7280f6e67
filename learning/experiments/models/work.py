from django.db import models

from annotation.work.leases import Leased
from learning.experiments.models.experiments import Experiment


class Work(Leased):
    attempts = models.IntegerField(default=0)

    class Meta:
        abstract = True


class Candidate(Work):
    """One of the present generation. When all have a fitness, they move into the checkpoint."""

    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="candidates")
    genes = models.TextField()
    fitness = models.FloatField(null=True)


class Errand(Work):
    """A step for one worker. It is deleted in the transaction that stores its result."""

    class Kind(models.TextChoices):
        BREED = "breed"
        MEASURE = "measure"
        GATE = "gate"
        VECTORS = "vectors"

    ASKED_FOR = (Kind.GATE, Kind.VECTORS)

    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="errands")
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["experiment", "kind"], name="one_errand_of_a_kind")]
