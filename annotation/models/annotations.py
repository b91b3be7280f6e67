from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from annotation.models.posts import Post
from annotation.scheme import SCHEME, SCHEMES
from annotation.wording import worded


class Draw(models.TextChoices):
    """Why a post was put before a volunteer."""

    UNCERTAIN = "uncertain", _("The model is unsure about this post, so it learns much from your answer.")
    COMMITTEE = "committee", _("Several models disagree about this post.")
    LIKELY = "likely", _("The model thinks that this post may be worrying.")
    RESEMBLING = "resembling", _("This post resembles others that were worrying without saying so.")
    RANDOM = "random", _("This post was drawn at random.")
    HELD_OUT = "held_out", _("This post was drawn at random, to measure how well the model does.")
    SECOND_READING = "second_reading", _("This post needs a second pair of eyes.")
    UNRANKED = "unranked", _("This is the newest post that nobody has read yet.")


class Drawn(models.Model):
    draw = models.CharField(max_length=20, choices=Draw, blank=True)
    # For a held-out post: its chance of being picked in a single draw.
    draw_probability = models.FloatField(null=True)

    class Meta:
        abstract = True


class Prompted(models.Model):
    suggestion = models.JSONField(null=True)  # as it was shown: answers, spans and model_version
    is_blind = models.BooleanField(default=True)  # the reader saw no suggestion and nobody else's reading

    class Meta:
        abstract = True


class Annotation(Drawn, Prompted):
    """One revision of one reading of a post. Revisions are added, never overwritten."""

    class Origin(models.TextChoices):
        VOLUNTEER = "volunteer", _("Volunteer")
        ADJUDICATION = "adjudication", _("Adjudication")
        OUTCOME = "outcome", _("Outcome of a case")
        IMPORT = "import", _("Imported label")

    post = models.ForeignKey(Post, models.CASCADE, related_name="annotations")
    annotator = models.ForeignKey(User, models.PROTECT, null=True)
    origin = models.CharField(max_length=20, choices=Origin)
    revision = models.IntegerField(default=1)
    is_current = models.BooleanField(default=True)
    scheme_version = models.IntegerField(default=SCHEME.version)
    answers = models.JSONField(default=dict)
    spans = models.JSONField(default=list)
    accepted_suggestion = models.BooleanField(default=False)
    relevant = models.BooleanField(null=True)
    severe = models.BooleanField(null=True)
    high = models.BooleanField(null=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    @property
    def summary(self) -> list[tuple[str, str]]:
        return worded(self.answers, SCHEMES[self.scheme_version])

    @property
    def reasons(self) -> set[str]:
        """Why staff must see its post. An import or an outcome may give labels without answers."""
        by_label = {"high"} if self.high else {"severe"} if self.severe else set()
        return SCHEMES[self.scheme_version].concerns(self.answers) | by_label

    @property
    def goes_to_staff(self) -> bool:
        return bool(self.reasons)
