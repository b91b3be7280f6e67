"""Live sources that have stopped delivering, which would otherwise look like a quiet night."""

from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.models import Source
from annotation.polling.models import Gap, Watch


def watch_source(*, source: Source) -> None:
    """Note that a live source has just delivered, and expect more from now on."""
    Watch.objects.bulk_create(
        [Watch(source=source, heard_at=timezone.now())],
        update_conflicts=True,
        update_fields=["heard_at"],
        unique_fields=["source"],
    )


def silent_sources() -> list[Source]:
    """The live sources that are failing, or quiet for longer than their limit. One query."""
    watches = Watch.objects.select_related("source", "feed").defer("feed__seen").order_by("source__name")
    return [watch.source for watch in watches if watch.is_silent]


def gap_warnings() -> list[str]:
    """A sentence for each source that has lost posts, until an admin has dealt with it. One query."""
    names = Gap.objects.filter(url="").values_list("feed__watch__source__name", flat=True)
    text = _("Posts from %s may have been missed. An admin can see when, under Live sources.")
    return [text % name for name in sorted(set(names))]
