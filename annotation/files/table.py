"""What every format is read into."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol, runtime_checkable


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    fault: str = ""  # why the row's shape cannot be trusted


@runtime_checkable
class Table(Protocol):
    header: list[str]

    def rows(self, text_column: str) -> Iterator[Row]:
        """Every row that is not empty. What a faulty row has no place for goes in `text_column`."""

    def progress(self, row: Row) -> float:
        """The share of the file that is done when `row` has just been read."""
