from datetime import timedelta

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.models import Post
from classifier.thesis.settings import FEWEST, Settings
from learning.experiments.models.studies import Study
from learning.models import ModelVersion


class Failure(models.TextChoices):
    TOO_FEW = (
        "too_few",
        _(
            "There are too few labels for this task: %(positives)d positive and %(negatives)d negative, "
            "apart from the gate’s held-out posts. It takes at least %(fewest)d of each, by different "
            "authors."
        ),
    )
    ERASED = "erased", _("Some of the experiment’s posts have been erased since it began. Run it again.")
    CHANGED = (
        "changed",
        _("The background corpus, lexicon or features have changed since it began. Run it again."),
    )
    KILLED = (
        "killed",
        _("The worker ended five times on the same step. Its machine probably has too little memory."),
    )
    MEMORY = "memory", _("The worker’s machine has too little memory for this.")
    ERROR = "error", _("It stopped with an error. The server’s log says where.")


class WithoutCheckpoint(models.Manager["Experiment"]):
    def get_queryset(self) -> models.QuerySet["Experiment"]:
        return super().get_queryset().defer("checkpoint")


class Experiment(models.Model):
    class State(models.TextChoices):
        PREPARING = "preparing", _("Preparing the features")
        SEARCHING = "searching", _("Searching")
        MEASURING = "measuring", _("Measuring the winner")
        DONE = "done", _("Finished")
        CANCELLED = "cancelled", _("Stopped")
        FAILED = "failed", _("Failed")

    class Ending(models.TextChoices):
        CONVERGED = "converged", _("The search ended because the best fitness stood still.")
        LIMIT = "limit", _("The search ended with its last generation.")
        STOPPED = "stopped", _("The search was stopped; this is the best that it had found.")

    STOPPABLE = (State.PREPARING, State.SEARCHING)
    UNDER_WAY = (*STOPPABLE, State.MEASURING)

    study = models.ForeignKey(Study, models.CASCADE, related_name="experiments")
    options = models.JSONField()
    state = models.CharField(max_length=10, choices=State, default=State.PREPARING)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    # Of the experiment if it has failed, and otherwise of the last thing that was asked of its winner.
    failure = models.CharField(max_length=10, choices=Failure, blank=True)
    checkpoint = models.JSONField(null=True)  # the search, as the last generation left it
    # Pages show these three, and so need not load the checkpoint.
    scored = models.IntegerField(default=0)
    history = models.JSONField(default=list)
    heat = models.JSONField(null=True)
    report = models.JSONField(null=True)
    version = models.ForeignKey(ModelVersion, models.SET_NULL, null=True, related_name="experiments")
    vectors_until = models.DateTimeField(null=True)

    objects = WithoutCheckpoint()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return gettext("Experiment %d") % self.pk

    @property
    def settings(self) -> Settings:
        return Settings(**self.options)

    @property
    def is_under_way(self) -> bool:
        return self.state in self.UNDER_WAY

    @property
    def failure_sentence(self) -> str:
        positives = self.study.positive_count
        counts = {"positives": positives, "negatives": (self.study.post_count or 0) - positives}
        return self.get_failure_display() % (counts | {"fewest": FEWEST})


class Vector(models.Model):
    """A post as the winner sees it, in LIBSVM's format. They are made on request, and kept for a day."""

    KEPT = timedelta(days=1)

    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="vectors")
    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    is_held_out = models.BooleanField()
    line = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["experiment", "post"], name="one_vector_a_post")]
