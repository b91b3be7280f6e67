from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from annotation.models.annotations import Annotation
from annotation.models.posts import Post


class Reason(models.TextChoices):
    HIGH = "high", _("Death wish with a plan")
    HOMICIDE = "homicide", _("Threat to kill someone")
    SEVERE = "severe", _("Suicidal thoughts")
    INCITEMENT = "incitement", _("Incitement to suicide")
    DOUBT = "doubt", _("A reader was unsure")
    RISING = "rising", _("Rising pattern")
    UNREADABLE = "unreadable", _("The model could not read it")


class Grounds(models.Model):
    """Why a post should be seen by staff, and who or what says so."""

    post = models.ForeignKey(Post, models.CASCADE)
    reason = models.CharField(max_length=20, choices=Reason)
    annotation = models.ForeignKey(Annotation, models.SET_NULL, null=True)
    staff_member = models.ForeignKey(User, models.PROTECT, null=True)
    probability = models.FloatField(null=True)
    evidence = models.JSONField(default=list)  # spans

    class Meta:
        abstract = True


class Concern(Grounds):
    """Grounds on their way up to the triage app, which turns them into a flag on a case."""

    model_version = models.IntegerField(null=True)
    is_from_archive = models.BooleanField(default=False)  # alerts nobody, even if its post is live
    raised_at = models.DateTimeField(auto_now_add=True)
