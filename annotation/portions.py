"""How much of a file is stored at once. Large portions are quicker, but other writers wait for each."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Protocol, TypeVar

from django.utils import timezone

from annotation.models import Import, QueueEntry

POSTS, ANNOTATED_POSTS = 2000, 1000
CHARACTERS = 2_000_000
RESTRAINT, PAUSE_SECONDS = 16, 0.02


class HasCells(Protocol):
    @property
    def cells(self) -> dict[str, str]: ...


Row = TypeVar("Row", bound=HasCells)


def remaining_portions(batch: Import, rows: Iterable[Row], size: int) -> Iterator[list[Row]]:
    """The counts are saved with the rows that they count, so they tell where a killed import was."""
    remaining = islice(rows, batch.created + batch.duplicates + batch.rejected + batch.opted_out, None)
    while portion := list(_while_small(islice(remaining, size // _restraint()))):
        yield portion


def _restraint() -> int:
    """While anyone is annotating, an import takes less at once, and pauses first."""
    if not QueueEntry.objects.filter(leased_until__gt=timezone.now()).exists():
        return 1
    time.sleep(PAUSE_SECONDS)
    return RESTRAINT


def _while_small(rows: Iterable[Row]) -> Iterator[Row]:
    characters = 0
    for row in rows:
        yield row
        characters += sum(map(len, row.cells.values()))
        if characters > CHARACTERS:
            return
