from django.db import models
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from annotation.models import Author, Grounds, Post, Reason, Source
from learning.models import ModelVersion

EXCERPT = 280


class Band(models.IntegerChoices):
    URGENT = 3, _("Urgent")
    TODAY = 2, _("Today")
    WATCH = 1, _("Watch")

    @classmethod
    def of(cls, reason: str) -> "Band":
        if reason in (Reason.HIGH, Reason.HOMICIDE):
            return cls.URGENT
        return cls.TODAY if reason in (Reason.SEVERE, Reason.INCITEMENT) else cls.WATCH


class Outcome(models.TextChoices):
    REACHED_OUT = "reached_out", _("Reached out")
    MODERATORS = "moderators", _("Told the platform’s moderators")
    REFERRED = "referred", _("Referred")
    EMERGENCY = "emergency", _("Emergency services")
    NO_ACTION = "no_action", _("No action needed")
    NOT_AT_RISK = "not_at_risk", _("Not at risk")


class Case(models.Model):
    """One author's flagged posts or, without an author, one post. It is reopened, never opened twice."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        TAKEN = "taken", _("Taken")
        FOLLOW_UP = "follow_up", _("Follow-up planned")
        CLOSED = "closed", _("Closed")

    source = models.ForeignKey(Source, models.CASCADE)
    author = models.ForeignKey(Author, models.CASCADE, null=True)
    lone_post = models.ForeignKey(Post, models.CASCADE, null=True)
    is_archive = models.BooleanField(default=False)
    is_minor = models.BooleanField(default=False)
    is_about_other = models.BooleanField(default=False)

    band = models.SmallIntegerField(choices=Band, default=Band.WATCH)
    risk = models.FloatField(default=0)  # orders a band; a person's judgement counts as 1
    lead = models.ForeignKey("Flag", models.SET_NULL, null=True, related_name="+")  # the worst open flag

    state = models.CharField(max_length=10, choices=State, default=State.CLOSED)
    owner = models.ForeignKey(User, models.PROTECT, null=True)
    waiting_since = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)  # to be taken by then, or to return for follow-up
    touched_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["author", "is_archive"], name="one_case_per_author"),
            models.UniqueConstraint(fields=["lone_post", "is_archive"], name="one_case_per_lone_post"),
        ]
        indexes = [models.Index(fields=["state", "is_archive", "band", "due_at"], name="desk_order")]

    @property
    def title(self) -> str:
        return self.author.pseudonym if self.author else gettext("Unknown author")

    @property
    def band_name(self) -> str:
        return Band(self.band).name.lower()

    @property
    def is_overdue(self) -> bool:
        return self.state == self.State.WAITING and not self.is_archive and self.due_at < timezone.now()


class Flag(Grounds):
    case = models.ForeignKey(Case, models.CASCADE, related_name="flags")
    version = models.ForeignKey(ModelVersion, models.SET_NULL, null=True)
    review = models.ForeignKey("Event", models.SET_NULL, null=True)  # the closing that dealt with it
    raised_at = models.DateTimeField(default=timezone.now, db_index=True)

    @property
    def band(self) -> Band:
        return Band.of(self.reason)

    @property
    def risk(self) -> float:
        return 1 if self.probability is None else self.probability

    @property
    def excerpt(self) -> str:
        """A few lines of the post that include its strongest evidence."""
        text = self.post.text
        spans = [span for span in self.evidence if span["kind"] in ("suicidal", "sentence")]
        if not spans or spans[0]["end"] <= EXCERPT // 2:
            return Truncator(text[: EXCERPT + 1]).chars(EXCERPT)
        start = spans[0]["start"]
        return ("… " if start else "") + Truncator(text[start : start + EXCERPT + 1]).chars(EXCERPT)


class Event(models.Model):
    """A line in a case's history. Without an actor, it happened by itself."""

    class Kind(models.TextChoices):
        OPENED = "opened", _("Opened")
        FLAGGED = "flagged", _("New flag")
        RAISED = "raised", _("Raised to a higher band")
        REOPENED = "reopened", _("Reopened")
        TAKEN = "taken", _("Taken")
        RELEASED = "released", _("Released")
        HANDED_OVER = "handed_over", _("Handed over")
        IDLE = "idle", _("Returned to the desk after lying idle")
        NOTE = "note", _("Note")
        MARKED = "marked", _("Changed who is at risk")
        FOLLOW_UP = "follow_up", _("Follow-up planned")
        FOLLOW_UP_DUE = "follow_up_due", _("Returned to the desk for follow-up")
        REVEALED = "revealed", _("Revealed the author")
        CLOSED = "closed", _("Closed")

    case = models.ForeignKey(Case, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=20, choices=Kind)
    band = models.SmallIntegerField(choices=Band)
    actor = models.ForeignKey(User, models.PROTECT, null=True)
    recipient = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    note = models.TextField(blank=True)
    # When a case is taken: since when it had waited, and its deadline. For a follow-up: its date.
    waiting_since = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
