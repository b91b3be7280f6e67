from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.work.singleton import Singleton

RECALLS = (50, 60, 70, 80, 85, 90, 92, 95, 98)  # per cent


class Strategy(models.TextChoices):
    UNCERTAIN = "uncertain", _("Most uncertain first")
    COMMITTEE = "committee", _("Most disputed first")
    LIKELY = "likely", _("Most worrying first")
    RESEMBLING = "resembling", _("Like the implicit ones")
    RANDOM = "random", _("At random")


class Policy(Singleton):
    severe_recall = models.IntegerField(default=92, choices=[(recall, f"{recall}%") for recall in RECALLS])
    high_recall = models.IntegerField(default=80, choices=[(recall, f"{recall}%") for recall in RECALLS])
    strategy = models.CharField(
        _("order of the annotation queue"), max_length=20, choices=Strategy, default=Strategy.UNCERTAIN
    )
    retrain_after = models.PositiveIntegerField(
        _("retrain after this many new labels"), default=50, validators=[MinValueValidator(1)]
    )

    @property
    def recalls(self) -> dict[str, int]:
        return {"relevant": 90, "severe": self.severe_recall, "high": self.high_recall}
