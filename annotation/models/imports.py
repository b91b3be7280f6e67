from django.db import models
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from annotation.models.posts import Source
from annotation.work.leases import Leased


class Import(Leased):
    class State(models.TextChoices):
        PREVIEW = "preview", _("Not started")
        PENDING = "pending", _("In progress")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    source = models.ForeignKey(Source, models.CASCADE)
    uploader = models.ForeignKey(User, models.PROTECT, null=True)
    file_name = models.CharField(max_length=255)
    size = models.BigIntegerField(default=0)
    is_live = models.BooleanField(default=True)
    language = models.CharField(max_length=10, default=get_language)  # of its messages
    header = models.JSONField(default=list)
    columns = models.JSONField(null=True)
    state = models.CharField(max_length=10, choices=State, default=State.PREVIEW)
    progress = models.FloatField(default=0)
    created = models.IntegerField(default=0)
    duplicates = models.IntegerField(default=0)
    differing = models.IntegerField(default=0)  # duplicates by id, with another text than the stored post
    rejected = models.IntegerField(default=0)
    opted_out = models.IntegerField(default=0)  # rows that were left out for the opt-out list
    error = models.TextField(blank=True)
    started_at = models.DateTimeField(auto_now_add=True)

    @classmethod
    def is_any_running(cls) -> bool:
        return cls.objects.filter(state=cls.State.PENDING, leased_until__gt=timezone.now()).exists()

    @property
    def warning(self) -> str:
        if not self.differing:
            return ""
        return (
            gettext(
                "Skipped rows that have the id of a stored post, but another text: %d. If these are "
                "different "
                "posts, import the file under another source or without its id column."
            )
            % self.differing
        )


class UploadChunk(models.Model):
    """A piece of an uploaded file, kept until a worker on any machine has imported it."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="chunks")
    number = models.IntegerField()
    content = models.BinaryField()


class RejectedRow(models.Model):
    batch = models.ForeignKey(Import, models.CASCADE, related_name="rejected_rows")
    row = models.IntegerField()
    reason = models.TextField()
    cells = models.JSONField()

    class Meta:
        ordering = ["pk"]
