from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from annotation.models.annotations import Annotation
from annotation.work.singleton import Singleton


class CarePolicy(Singleton):
    severe_limit = models.PositiveSmallIntegerField(
        _("severe posts a day"),
        default=15,
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
        help_text=_("For each person. Anyone can choose a lower limit for themselves."),
    )
    break_minutes = models.PositiveSmallIntegerField(
        _("minutes until a break is proposed"),
        default=25,
        validators=[MinValueValidator(5), MaxValueValidator(240)],
    )


class Preferences(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    severe_limit = models.PositiveSmallIntegerField(
        _("my limit on severe posts a day"), null=True, blank=True
    )
    uses_keys = models.BooleanField(
        _("answer with single keys"),
        default=True,
        help_text=_("Turn this off if you dictate, or if you often hit a key by accident."),
    )
    wants_practice = models.BooleanField(default=True)
    practised = models.PositiveSmallIntegerField(default=0)  # posts of the practice round

    @classmethod
    def of(cls, user: User) -> "Preferences":
        return cls.objects.filter(user=user).first() or cls(user=user)


class TakenNotice(models.Model):
    """Staff have taken the case to which this reading sent its post. The triage app writes these."""

    annotation = models.OneToOneField(Annotation, models.CASCADE, primary_key=True, related_name="taken")
    taken_at = models.DateTimeField(auto_now_add=True)
    is_seen = models.BooleanField(default=False, db_index=True)


class TalkRequest(models.Model):
    volunteer = models.ForeignKey(User, models.CASCADE, related_name="+")
    contact = models.CharField(_("how and when can staff reach you?"), max_length=200, blank=True)
    asked_at = models.DateTimeField(auto_now_add=True)
    settled_at = models.DateTimeField(null=True)
    settled_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["volunteer"], condition=models.Q(settled_at=None), name="one_open_talk"
            )
        ]
