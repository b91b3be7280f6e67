"""Live sources that have stopped delivering, which would otherwise look like a quiet night."""

from django.utils import timezone

from annotation.models import Source
from annotation.polling.models import Watch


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
    watches = Watch.objects.select_related("source", "feed").defer("feed__bookmark").order_by("source__name")
    return [watch.source for watch in watches if watch.is_silent]
