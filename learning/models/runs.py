from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from annotation.work.leases import Leased
from learning.models.versions import ModelVersion


class Run(Leased):
    class Kind(models.TextChoices):
        TRAINING = "training"
        CURVES = "curves"

    class State(models.TextChoices):
        PENDING = "pending"
        DONE = "done"
        FAILED = "failed"

    class Step(models.TextChoices):
        WAITING = "waiting", _("Waiting for a worker")
        STARTER = "starter", _("Building the starter model")
        READING = "reading", _("Reading the labelled posts")
        FITTING = "fitting", _("Learning")
        JUDGING = "judging", _("Measuring")

    class Failure(models.TextChoices):
        NO_LABELS = "no_labels", _("There are no labels to learn from yet. Annotate some posts first.")
        NO_ENCODER = "no_encoder", _("The live model needs the sentence encoder, which could not be loaded.")
        ERROR = "error", _("It stopped with an error. The server’s log says where.")

    kind = models.CharField(max_length=20, choices=Kind, default=Kind.TRAINING)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    step = models.CharField(max_length=10, choices=Step, default=Step.WAITING)
    progress = models.FloatField(default=0)
    failure = models.CharField(max_length=20, choices=Failure, blank=True)
    admin = models.ForeignKey(User, models.PROTECT, null=True)
    version = models.ForeignKey(ModelVersion, models.SET_NULL, null=True)
    result = models.JSONField(null=True)
    requested_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["kind"], condition=models.Q(state="pending"), name="one_run_at_a_time"
            )
        ]


class Pulse(models.Model):
    """When a recurring piece of work last went well."""

    name = models.CharField(max_length=50, primary_key=True)
    at = models.DateTimeField()
    note = models.CharField(max_length=200, blank=True)

    SILENCE = timedelta(seconds=90)

    @classmethod
    def beat(cls, name: str, note: str = "") -> None:
        Pulse.objects.bulk_create(
            [Pulse(name, timezone.now(), note)],
            update_conflicts=True,
            unique_fields=["name"],
            update_fields=["at", "note"],
        )

    @classmethod
    def beating(cls) -> set[str]:
        return set(cls.objects.filter(at__gt=timezone.now() - cls.SILENCE).values_list("name", flat=True))
