from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.work.singleton import Singleton


class QualityPolicy(Singleton):
    second_reading_share = models.PositiveSmallIntegerField(
        _("percentage of posts that get a second reader"),
        default=10,
        validators=[MaxValueValidator(100)],
        help_text=_("Agreement is measured on these. Every “I do not know” gets a second reader as well."),
    )


class GuidelineText(models.Model):
    """A centre's own words in place of a question's guideline, or of the hint under one of its answers."""

    scheme_version = models.IntegerField()
    language = models.CharField(max_length=10)
    question = models.CharField(max_length=50)
    option = models.CharField(max_length=50, blank=True)
    text = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["scheme_version", "language", "question", "option"], name="one_text_per_place"
            )
        ]
