"""Rows of cells with a header somewhere near the top: what CSV files and worksheets have in common."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import multimode

from django.utils.translation import gettext as _

from .columns import fields_named
from .errors import UnreadableFile
from .limits import MAX_COLUMNS, check_width
from .table import Row
from .text import settle

NumberedCells = tuple[int, list[str]]

TOP_ROWS = 30
# A number, a date, a link or a sentence.
_VALUE = re.compile(r"^[\d\W]+$|^\d+[-/.]\d|://|^(\S+\s+){3}\S")


def no_posts() -> UnreadableFile:
    return UnreadableFile(_("The file is empty: choose a file with a header row and posts."))


def filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def top_of(rows: Iterable[NumberedCells]) -> list[NumberedCells]:
    return list(islice((row for row in rows if filled(row[1])), TOP_ROWS))


def known_names(cells: list[str]) -> int:
    return len(fields_named(cells[:MAX_COLUMNS]))


def _values(cells: list[str]) -> int:
    return sum(bool(_VALUE.search(cell.strip())) for cell in cells)


def _likeness_to_a_header(row: NumberedCells) -> tuple[bool, int, bool, int]:
    cells = row[1][:MAX_COLUMNS]
    fields = fields_named(cells)
    return "text" in fields and not _values(cells), len(fields), "text" in fields, filled(cells)


def find_header(top: list[NumberedCells]) -> NumberedCells:
    """The row that names most fields or else the first full one. What stands above it is a title."""
    number, cells = max(top, key=_likeness_to_a_header)
    known = known_names(cells)
    # One known name can be a mere value, such as "comment" in a column of kinds.
    under_a_title = all(filled(above) < max(filled(cells), 2) for n, above in top if n < number)
    if known > 1 or (known and under_a_title):
        return number, cells
    usual = max(multimode(filled(cells) for _number, cells in top))
    return next(row for row in top if filled(row[1]) >= min(usual, 2))


class Grid:
    def __init__(self, top: list[NumberedCells]) -> None:
        if not top:
            raise no_posts()
        self.header_row, self.header_cells = find_header(top)
        self.header = _name_columns(self.header_cells)
        # Some programs end every row but the header with a separator.
        shortest = min((len(cells) for number, cells in top if number > self.header_row), default=0)
        self.width = max(len(self.header_cells), shortest)

    def lacks_header(self) -> bool:
        known = known_names(self.header_cells)
        return known < 2 and _values(self.header_cells) > known

    def check_header(self) -> None:
        if self.lacks_header():
            raise UnreadableFile(
                _("Row %(row)d does not look like a header: add a first row with “text” above the posts.")
                % {"row": self.header_row}
            )

    def rows(self, numbered: Iterable[NumberedCells], text_column: str, separator: str) -> Iterator[Row]:
        named, text_at = len(self.header), self.header.index(text_column)
        for number, cells in numbered:
            # Files that were joined end to end repeat their header.
            if number <= self.header_row or cells == self.header_cells or not any(map(str.strip, cells)):
                continue
            fault = ""
            if len(cells) < named:
                cells = cells + [""] * (named - len(cells))
            elif len(cells) > named and self._spills(cells, text_at):
                fault = _(
                    "The row has more cells than the header: name every column, "
                    "and put quotation marks around a text that holds the separator."
                )
                cells = self._rejoin(cells, text_at, separator)
            yield Row(number, dict(zip(self.header, cells, strict=False)), fault)

    def _spills(self, cells: list[str], text_at: int) -> bool:
        # An empty extra cell is suspect too: a split text may have pushed an empty last cell there.
        named = len(self.header)
        return bool(filled(cells[named:])) or (len(cells) > self.width and text_at < named - 1)

    def _rejoin(self, cells: list[str], text_at: int, separator: str) -> list[str]:
        """Put the extra cells in the text, where they most likely came from."""
        end = text_at + 1 + max(len(cells) - self.width, 0)
        last = end + len(self.header) - text_at - 1
        text = separator.join([*cells[text_at:end], *filter(None, cells[last:])])
        return [*cells[:text_at], text, *cells[end:last]]


def _used(cells: list[str]) -> int:
    return max((place for place, cell in enumerate(cells, 1) if cell.strip()), default=0)


def _name_columns(cells: list[str]) -> list[str]:
    """A name of its own for each column. Not translated: a choice of columns must hold in any language."""
    cells = cells[: _used(cells)]
    check_width(len(cells))
    names: list[str] = []
    for place, cell in enumerate(cells, 1):
        name = " ".join(settle(cell).split())
        while not name or name in names:
            name = f"{name} ({place})".lstrip()
        names.append(name)
    return names
