from django.db import models
from django.utils import timezone

from accounts.models import User
from annotation.models.annotations import Annotation, Drawn, Prompted
from annotation.models.posts import Post
from annotation.scheme import SCHEME
from annotation.work.leases import Leased


class QueueEntry(Leased, Drawn):
    """A post waiting to be annotated. The learning app ranks these."""

    post = models.ForeignKey(Post, models.CASCADE)
    twin_key = models.BigIntegerField(unique=True)
    rank = models.IntegerField(db_index=True)
    is_worrying = models.BooleanField(default=False)  # kept from those who have reached their daily limit
    leased_to = models.ForeignKey(User, models.SET_NULL, null=True)


class Suggestion(models.Model):
    """The start of a path through the scheme, and spans, as the learning app would give them."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True)
    answers = models.JSONField(default=dict)
    spans = models.JSONField(default=list)
    model_version = models.IntegerField()


class Assignment(Drawn, Prompted):
    """A post as served to one person. It outlives the lease, so that a late answer is still accepted."""

    post = models.ForeignKey(Post, models.CASCADE)
    annotator = models.ForeignKey(User, models.PROTECT)
    origin = models.CharField(max_length=20, choices=Annotation.Origin, default=Annotation.Origin.VOLUNTEER)
    draft = models.JSONField(null=True)  # a reading that has not been saved yet
    draft_due_at = models.DateTimeField(null=True, db_index=True)  # when a worrying draft goes to staff
    is_worrying = models.BooleanField(default=False)
    is_finished = models.BooleanField(default=False)
    served_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["annotator", "post", "origin"], name="served_once")]
        indexes = [models.Index(fields=["annotator", "served_at"], name="served_lately")]

    @property
    def is_adjudication(self) -> bool:
        return self.origin == Annotation.Origin.ADJUDICATION

    @property
    def revisions(self) -> models.QuerySet[Annotation]:
        own = Annotation.objects.filter(post=self.post_id, annotator=self.annotator_id, origin=self.origin)
        return own.order_by("revision")

    @property
    def unsent_reasons(self) -> set[str]:
        """What worries this person in their draft, and in nothing that they have saved."""
        drafted = SCHEME.concerns(self.draft["answers"]) if self.draft else set()
        return drafted and drafted.difference(*(saved.reasons for saved in self.revisions))
