"""What staff must know before they trust an empty desk."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.models import Unscored
from learning.models import ModelVersion, Pulse, Score, Stage

LATE = timedelta(minutes=2)


@dataclass
class Notice:
    text: str
    is_fault: bool = True


def notices() -> list[Notice]:
    version, beating = ModelVersion.live(), Pulse.beating()
    found = []
    if "desk" not in beating:
        found.append(
            Notice(
                _("The worker that opens cases is not running. Worrying posts are not reaching this desk.")
            )
        )
    if version is None:
        return [*found, Notice(_("The starter model is still being built. No post has been scored yet."))]
    if "scoring" not in beating:
        found.append(Notice(_("Scoring has stopped. New posts are not being looked at.")))
    late = timezone.now() - LATE
    if unscored := Unscored.objects.filter(is_live=True, post__received_at__lt=late).count():
        text = ngettext(
            "%d live post is still waiting to be scored.",
            "%d live posts are still waiting to be scored.",
            unscored,
        )
        found.append(Notice(text % unscored))
    if not version.encoder or "reading" not in beating:
        text = _(
            "Only the fast stage is running, without the sentence encoder. Implicit posts are missed more "
            "often."
        )
        found.append(Notice(text, is_fault=bool(version.encoder)))
    elif unread := Score.objects.filter(stage=Stage.FAST, is_live=True, post__received_at__lt=late).count():
        text = ngettext(
            "%d live post has had a first look and is waiting for its full reading.",
            "%d live posts have had a first look and are waiting for their full reading.",
            unread,
        )
        found.append(Notice(text % unread, is_fault=False))
    return found
