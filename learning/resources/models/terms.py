from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from learning.resources.models.jobs import Job


class Extraction(Job):
    """A request to look for terms."""

    texts = models.IntegerField(default=0)  # that were read

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["state"], condition=models.Q(state="pending"), name="one_extraction_at_a_time"
            )
        ]


class Proposal(models.Model):
    class State(models.TextChoices):
        PROPOSED = "proposed", _("Proposed")
        ACCEPTED = "accepted", _("Accepted")
        REJECTED = "rejected", _("Rejected")

    phrase = models.TextField(unique=True)
    sightings = models.IntegerField()
    log_likelihood = models.FloatField()
    c_value = models.FloatField()
    state = models.CharField(max_length=10, choices=State, default=State.PROPOSED)
    decider = models.ForeignKey(User, models.PROTECT, null=True)

    class Meta:
        ordering = ["pk"]  # as they were ranked
