"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from typing import TextIO

from django.utils.translation import gettext as _

from .decoding import TextFile, TextTable
from .errors import UnreadableFile
from .grid import Grid, NumberedCells, filled, find_header, known_names, top_of
from .limits import MAX_ROW_CHARACTERS, row_too_long
from .table import Row

SEPARATORS = ",;\t|"
NO_SEPARATOR = "\uffff"  # not a character, so a file with one column keeps its commas
DECLARATION = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)

csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))


class DelimitedTable(TextTable):
    def __init__(self, file: TextFile, head: str) -> None:
        super().__init__(file)
        declaration = DECLARATION.match(head)
        self.declared = bool(declaration)
        if declaration:
            self.separator, head = declaration[1], head[declaration.end() :]
        else:
            self.separator = max(NO_SEPARATOR + SEPARATORS, key=lambda separator: _fit(head, separator))
        self.grid = Grid(_top(head, self.separator))
        self.grid.check_header()
        self.header = self.grid.header

    def rows(self, text_column: str) -> Iterator[Row]:
        with self.file.open() as text:
            if self.declared:
                text.readline()  # Excel hides this line, and does not count it
            for row in self.grid.rows(split_rows(text, self.separator), text_column, self.separator):
                if self._swallowed_rows(row, text_column):
                    fault = _("The text seems to run on into the next rows: check its quotation marks.")
                    row = row._replace(fault=fault)
                yield row

    def _swallowed_rows(self, row: Row, text_column: str) -> bool:
        """Two stray quotation marks are valid CSV, and make one cell of the rows between them."""
        text = row.cells[text_column]
        if "\n" not in text or self.separator not in text or len(self.header) == 1:
            return False
        lines = [line.split(self.separator) for line in text.split("\n")[1:] if line]
        place = self.header.index(text_column)
        if not lines or len(lines[-1]) <= place or any(len(line) < len(self.header) for line in lines[:-1]):
            return False
        # Each line then has an id or a date where this row has one.
        return any(
            "0" in (shape := _shape(cell)) and all(_shape(line[at]) == shape for line in whole)
            for at, cell in enumerate(row.cells.values())
            if at != place and (whole := lines if at < place else lines[:-1])
        )


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)


def _top(head: str, separator: str) -> list[NumberedCells]:
    return top_of(enumerate(csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True), 1))


def _fit(head: str, separator: str) -> tuple[int, int, int]:
    """How well a separator explains the top of the file. Posts are full of commas: the header leads."""
    top = _top(head, separator)
    if not top:
        return 0, 0, 0
    _number, header = find_header(top)
    if not known_names(header) and len(top[0][1]) == 1:
        return 0, 0, 0  # sooner one column with an unknown name than a post taken for the header
    as_wide = sum(len(cells) == len(header) for _number, cells in top) if filled(header) > 1 else 0
    return known_names(header), as_wide, len(header)


def split_rows(text: TextIO, separator: str) -> Iterator[NumberedCells]:
    number, length = 1, 0

    def lines() -> Iterator[str]:
        nonlocal length
        while line := text.readline(MAX_ROW_CHARACTERS + 1):
            length += len(line)
            if length > MAX_ROW_CHARACTERS:
                raise row_too_long(number)
            yield line

    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True):
            yield number, cells
            number, length = number + 1, 0
    except csv.Error:
        raise UnreadableFile(
            _(
                "Row %(row)d has a quotation mark that is not closed at the end of its cell: "
                "enclose the whole cell in quotation marks, and double those inside it."
            )
            % {"row": number}
        ) from None
