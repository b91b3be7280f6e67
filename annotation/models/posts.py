import re
from datetime import datetime

from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.lawfulness import HealthException, LegalBasis
from annotation.work.leases import Leased

_ADDRESS = re.compile(r"://|@|^tag:|\.[a-z]{2,}/", re.IGNORECASE)


def discreet_id(external_id: str) -> str:
    """Nothing if the id is an address, as in most feeds: that leads to the author as a link does."""
    return "" if _ADDRESS.search(external_id) else external_id


class Source(models.Model):
    name = models.CharField(_("name"), max_length=100, unique=True)
    genre = models.CharField(
        _("genre of platform"), max_length=100, blank=True, help_text=_("Such as forum, blog or chat.")
    )
    # Unread posts of a reference source teach the model what harmless text looks like.
    is_reference = models.BooleanField(default=False)
    purpose = models.TextField(_("purpose"), max_length=1000, blank=True)
    legal_basis = models.CharField(_("legal basis"), max_length=1, choices=LegalBasis, blank=True)
    health_exception = models.CharField(
        _("exception for health data"), max_length=1, choices=HealthException, blank=True
    )
    legal_note = models.TextField(_("note on the legal basis"), max_length=2000, blank=True)
    retention_days = models.PositiveIntegerField(_("retention period in days"), default=365)

    class Meta:
        ordering = ["name"]
        verbose_name = _("source")

    def __str__(self) -> str:
        return self.name

    @property
    def is_accounted_for(self) -> bool:
        return bool(self.purpose and self.legal_basis and self.health_exception)


class Author(models.Model):
    source = models.ForeignKey(Source, models.CASCADE, db_index=False)
    name = models.CharField(max_length=255)
    pseudonym = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "name"], name="one_author_per_name")]


class Post(models.Model):
    source = models.ForeignKey(Source, models.CASCADE)
    author = models.ForeignKey(Author, models.CASCADE, null=True)
    batch = models.ForeignKey("annotation.Import", models.SET_NULL, null=True)
    external_id = models.CharField(max_length=255, blank=True)
    posted_at = models.DateTimeField(null=True)
    received_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_live = models.BooleanField(default=True)
    identity = models.BinaryField(max_length=16)  # equal for duplicates
    twin_key = models.BigIntegerField(db_index=True)  # equal for the same words, whoever wrote them
    genre = models.CharField(max_length=100, blank=True)
    link = models.TextField(blank=True)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["identity"], name="no_duplicate_posts")]
        indexes = [
            models.Index(fields=["received_at"], condition=models.Q(is_live=True), name="live_by_arrival")
        ]

    @property
    def time(self) -> datetime:
        return self.posted_at or self.received_at

    @property
    def web_link(self) -> str:
        """The link, if a browser can safely follow it."""
        return self.link if self.link.lower().startswith(("https://", "http://")) else ""


def post_time(path: str = "") -> Coalesce:
    """`Post.time` in a query. From another table, give the path to the post, such as "post__"."""
    return Coalesce(f"{path}posted_at", f"{path}received_at")


class Unscored(Leased):
    """A post that no model has seen yet."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True)
    is_live = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["-is_live", "post"], name="unscored_live_first")]
