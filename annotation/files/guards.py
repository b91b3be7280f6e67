"""Apostrophes that keep a spreadsheet from running a CSV's cells, and that an import takes away again."""

import re
from collections.abc import Iterator

from .table import Row, Table


class Guards:
    """A file that has `column` is guarded in this way. That name is never translated."""

    def __init__(self, column: str, *, other_separator: str, whole_cell: str) -> None:
        self.column = column
        # An Excel that expects the other separator starts a cell after that and after each line break.
        # Apostrophes that stand there already get one more, so that taking one away is always right.
        hazard = rf"""(?:(?<![^{other_separator}\r\n])%s(?='*[ "]*[=+\-@\t])|\A%s(?='*(?:{whole_cell})))"""
        self._unguarded = re.compile(hazard % ("", ""))
        self._guard = re.compile(hazard % ("'", "'"))

    def add(self, cell: str) -> str:
        return self._unguarded.sub("'", cell)

    def remove(self, row: Row) -> Row:
        return row._replace(cells={name: self._guard.sub("", cell) for name, cell in row.cells.items()})


# Rejected rows are mended in Excel and saved again, so they also guard numbers that it would round or trim.
REJECTED = Guards("vangnet_reason", other_separator=",", whole_cell=r"\r|(?:\d{12,}|0\d+)\Z")
EXPORTED = Guards("vangnet_csv", other_separator=";", whole_cell=r"\r")


def unguarded_rows(table: Table, text_column: str) -> Iterator[Row]:
    guards = next((guards for guards in (REJECTED, EXPORTED) if guards.column in table.header), None)
    rows = table.rows(text_column)
    return map(guards.remove, rows) if guards else rows
