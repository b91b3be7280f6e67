from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from annotation.models import Import


class Resource(models.Model):
    """An uploaded file. Only what was read from it is kept."""

    class Kind(models.TextChoices):
        BACKGROUND = "background", _("Texts about suicide")
        TRANSCRIPTS = "transcripts", _("Chat transcripts")
        TERMS = "terms", _("Term list")
        LEXICON = "lexicon", _("Polarity lexicon")

    CORPUS = (Kind.BACKGROUND, Kind.TRANSCRIPTS)

    kind = models.CharField(max_length=20, choices=Kind)
    name = models.CharField(max_length=255)
    count = models.IntegerField()
    characters = models.IntegerField()
    uploader = models.ForeignKey(User, models.PROTECT, null=True)
    uploaded_at = models.DateTimeField(auto_now_add=True)
    archive = models.ForeignKey(Import, models.SET_NULL, null=True)  # that made posts of its transcripts

    class Meta:
        ordering = ["pk"]


class Entry(models.Model):
    """A text, a term, or a word with its polarity."""

    resource = models.ForeignKey(Resource, models.CASCADE, related_name="entries")
    text = models.TextField()
    polarity = models.FloatField(null=True)

    class Meta:
        ordering = ["pk"]
