from datetime import timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.work.singleton import Singleton
from triage.models.cases import Band

MINUTES = [MinValueValidator(1), MaxValueValidator(60 * 24 * 30)]


class DeskPolicy(Singleton):
    urgent_minutes = models.IntegerField(_("minutes to take an urgent case"), default=15, validators=MINUTES)
    today_minutes = models.IntegerField(
        _("minutes to take a case for today"), default=4 * 60, validators=MINUTES
    )
    watch_minutes = models.IntegerField(
        _("minutes to take a case to watch"), default=72 * 60, validators=MINUTES
    )
    idle_minutes = models.IntegerField(
        _("minutes after which an idle case returns to the desk"), default=60, validators=MINUTES
    )

    def deadline(self, band: int) -> timedelta:
        return timedelta(minutes=getattr(self, f"{Band(band).name.lower()}_minutes"))
