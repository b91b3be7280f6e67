"""What staff must know before they trust an empty desk. Every staff page polls this."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Scope
from accounts.tokens import expiring_tokens
from annotation.filters import written_date
from annotation.models import Post, Unscored
from annotation.polling.silence import gap_warnings, silent_sources
from annotation.work.attempts import REMEMBERED, failing_jobs
from learning.models import ModelVersion, Pulse, Score, Stage
from triage.alerts.models import AlertSettings, Cause, Webhook
from triage.alerts.rota import reachable_staff, shifts_now
from triage.alerts.sending import failing

LATE = timedelta(minutes=2)
LONG_LINE, COUNTLESS = 1000, 20_000  # posts; every staff page would wait for a count of more


@dataclass
class Notice:
    text: str
    is_fault: bool = True
    cause: Cause | None = None  # of the alert that it raises if it lasts
    about: str = ""  # tells two faults with one cause apart
    page: str = ""  # the name of the URL where an admin mends it


def notices() -> list[Notice]:
    return [*pipeline_notices(), *_learning(), *_alerting()]


def pipeline_notices() -> list[Notice]:
    """What keeps a post from reaching the desk."""
    return [*_workers(), *_models(), *_sources(), *_tokens()]


def _workers() -> Iterator[Notice]:
    version, beating = ModelVersion.live(), Pulse.beating()
    if "desk" not in beating:
        text = _("The worker that opens cases is not running. Worrying posts are not reaching this desk.")
        yield Notice(text, cause=Cause.DESK_STALLED)
    unscored = _count_late(Unscored.objects.all())
    if version is None:
        text = _("The starter model is still being built. No post has been scored yet.")
        yield Notice(text, cause=Cause.SCORING_STALLED) if unscored else Notice(text, is_fault=False)
        return
    if "scoring" not in beating:
        yield Notice(
            _("Scoring has stopped. New posts are not being looked at."), cause=Cause.SCORING_STALLED
        )
    if unscored:
        text = ngettext(
            "%d live post is still waiting to be scored.",
            "%d live posts are still waiting to be scored.",
            unscored,
        )
        if unscored > COUNTLESS:
            text, unscored = _("More than %d live posts are still waiting to be scored."), COUNTLESS
        yield Notice(text % unscored, cause=Cause.SCORING_STALLED)
    if not version.encoder or "reading" not in beating:
        text = _(
            "Only the fast stage is running, without the sentence encoder. Implicit posts are missed more "
            "often."
        )
        yield Notice(text, cause=Cause.READING_STALLED) if version.encoder else Notice(text, is_fault=False)
    elif unread := _count_late(Score.objects.filter(stage=Stage.FAST)):
        text = ngettext(
            "%d live post has had a first look and is waiting for its full reading.",
            "%d live posts have had a first look and are waiting for their full reading.",
            unread,
        )
        if unread > COUNTLESS:
            text = _("More than %d live posts have had a first look and are waiting for their full reading.")
            unread = COUNTLESS
        yield Notice(text % unread, is_fault=False)


def _count_late(rows: QuerySet[Any]) -> int:
    """The live posts that have waited too long. Of a long line, all count once its oldest are late."""
    now, live = timezone.now(), rows.filter(is_live__in=[True])  # SQLite searches no index for a bare boolean
    # A post that is set aside for longer could not be read, and has gone to staff instead.
    oldest = live.filter(leased_until__lt=now + LATE).order_by("post").values("post")[:LONG_LINE]
    counts = Post.objects.filter(pk__in=oldest).aggregate(
        all=Count("pk"), late=Count("pk", filter=Q(received_at__lt=now - LATE))
    )
    is_long = counts["late"] and counts["all"] == LONG_LINE
    return live.values("post")[: COUNTLESS + 1].count() if is_long else counts["late"]


def _models() -> Iterator[Notice]:
    for version in ModelVersion.objects.filter(damaged_at__gt=timezone.now() - REMEMBERED).only("is_starter"):
        text = _("%s is damaged and has been withdrawn. The last good model or the starter model takes over.")
        yield Notice(text % version, cause=Cause.MODEL_DAMAGED, about=str(version.pk), page="models")


def _learning() -> Iterator[Notice]:
    jobs = failing_jobs()
    if "training" in jobs:
        yield Notice(
            _("Training keeps failing, so the model is not learning from new labels."), page="models"
        )
    if "ranking" in jobs:
        yield Notice(_("Ordering the annotation queue keeps failing. Volunteers get posts as they came in."))


def _sources() -> Iterator[Notice]:
    for source in silent_sources():
        text = _("The live source %s has gone silent. Its posts may not be reaching this desk.") % source
        yield Notice(text, cause=Cause.SOURCE_SILENT, about=str(source.pk), page="feeds")
    for text in gap_warnings():
        yield Notice(text, page="feeds")


def _tokens() -> Iterator[Notice]:
    for token in expiring_tokens().order_by("expires_at"):
        facts = {"name": token.name, "date": written_date(timezone.localdate(token.expires_at), "j F")}
        if token.is_expired:
            text = _(
                "The API token “%(name)s” has expired, so its program is refused. Replace and revoke it."
            )
            cause = Cause.SOURCE_SILENT if Scope.PUSH in token.scopes else None
            yield Notice(text % facts, bool(cause), cause, about=f"token {token.pk}", page="tokens")
        else:
            text = _("The API token “%(name)s” expires on %(date)s. An admin must replace and revoke it.")
            yield Notice(text % facts, is_fault=False, page="tokens")


def _alerting() -> Iterator[Notice]:
    sends_mail, has_webhook = AlertSettings.current().sends_mail, Webhook.objects.exists()
    if not (sends_mail or has_webhook):
        text = _("No alerts are sent: there is no mail server or webhook. New cases show only on the desk.")
        yield Notice(text, is_fault=Post.objects.exists(), page="alerts")  # an empty centre misses nobody
        return
    if "alerts" not in Pulse.beating():
        yield Notice(_("The worker that sends alerts is not running. Keep an eye on the desk."))
    if failed := failing().count():
        text = ngettext(
            "%d alert could not be delivered yet. Keep an eye on the desk.",
            "%d alerts could not be delivered yet. Keep an eye on the desk.",
            failed,
        )
        yield Notice(text % failed, page="alerts")
    shifts = shifts_now()
    if sends_mail and not reachable_staff().exists():
        yield Notice(_("No staff member has an e-mail address, so no mail is sent."), page="people")
    elif not shifts:
        yield Notice(_("Nobody is on duty, so alerts go to all staff."), is_fault=False, page="rota")
    elif sends_mail and not any(shift.person.email for shift in shifts):
        yield Notice(_("Nobody on duty has an e-mail address, so alerts go to all staff."), page="people")
