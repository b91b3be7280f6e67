from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.work.singleton import Singleton

DEFAULT_HELPLINES = _(
    "Zelfmoordlijn (Flanders): 1813\n"
    "113 Zelfmoordpreventie (Netherlands): 113\n"
    "Centre de Prévention du Suicide (French-speaking Belgium): 0800 32 123\n"
    "In immediate danger: 112"
)


def lines_of(text: object) -> list[str]:
    return [line for line in str(text).splitlines() if line.strip()]


class Helplines(Singleton):
    text = models.TextField(_("helplines"), blank=True, max_length=2000, help_text=_("One a line."))

    @property
    def lines(self) -> list[str]:
        return lines_of(self.text or DEFAULT_HELPLINES)
