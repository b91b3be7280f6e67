from datetime import timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.models.helplines import lines_of
from annotation.work.singleton import Singleton
from triage.models.cases import Band

MINUTES = [MinValueValidator(1), MaxValueValidator(60 * 24 * 30)]
DEFAULT_PROTOCOL = _(
    "Read the whole post, and the author’s earlier ones.\n"
    "If a life is in immediate danger, call 112 and tell the platform’s moderators.\n"
    "Otherwise reach out as your centre has agreed, and name a helpline.\n"
    "In doubt, ask a colleague. Write down what you did."
)
DEFAULT_MINOR_PROTOCOL = _(
    "Always decide together with a colleague.\n"
    "Use simple words, and ask which adult they trust.\n"
    "Name a line for young people: Awel 102 (Flanders) or De Kindertelefoon 0800 0432 (Netherlands).\n"
    "Follow your centre’s rules on involving parents or youth care."
)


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
    protocol = models.TextField(_("protocol"), blank=True, max_length=10_000, help_text=_("One step a line."))
    minor_protocol = models.TextField(
        _("protocol for minors"), blank=True, max_length=10_000, help_text=_("One step a line.")
    )

    @property
    def steps(self) -> list[str]:
        return lines_of(self.protocol or DEFAULT_PROTOCOL)

    @property
    def steps_for_minors(self) -> list[str]:
        return lines_of(self.minor_protocol or DEFAULT_MINOR_PROTOCOL)

    def deadline(self, band: int) -> timedelta:
        return timedelta(minutes=getattr(self, f"{Band(band).name.lower()}_minutes"))
