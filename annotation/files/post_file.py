import io
from collections.abc import Iterator
from datetime import tzinfo
from itertools import islice
from typing import BinaryIO

from .columns import check_columns, clock_column, recognize_columns
from .dates import is_month_first
from .formats import open_table
from .limits import MAX_FILE_BYTES, check_size
from .records import Record, Rejection, RowReader, ends_in_padding
from .rejections import OWN_COLUMNS, without_guards
from .table import Row

SAMPLE_IDS = 20
PROGRESS_ROWS = 100


class PostFile:
    """The posts in a file. Iterate as often as needed, one pass at a time; the stream is left open.

    `columns` maps fields to header names, in place of their recognition. Times without a zone are in
    `zone`. Both opening and iterating can raise `UnreadableFile`.
    """

    def __init__(self, stream: BinaryIO, *, zone: tzinfo, columns: dict[str, str] | None = None) -> None:
        size = stream.seek(0, io.SEEK_END)
        check_size(size, MAX_FILE_BYTES)
        self._table = open_table(stream, size)
        self.header = self._table.header
        self.columns = (
            recognize_columns(self.header) if columns is None else check_columns(self.header, columns)
        )
        # One id can end in zeros by chance; all of them cannot.
        ids = list(filter(None, islice(self._column("id"), SAMPLE_IDS)))
        self._reader = RowReader(
            columns=self.columns,
            clock_column=clock_column(self.header, self.columns.get("posted_at", "")),
            zone=zone,
            month_first=is_month_first(self._column("posted_at")),
            padded_ids=len(ids) > 1 and all(map(ends_in_padding, ids)),
        )
        self.progress = 0.0

    def __iter__(self) -> Iterator[Record | Rejection]:
        self.progress = 0.0
        for count, row in enumerate(self._rows()):
            if count % PROGRESS_ROWS == 0:
                self.progress = self._table.progress(row)
            yield self._reader.read(row)
        self.progress = 1.0

    def _rows(self) -> Iterator[Row]:
        rows = self._table.rows(self.columns["text"])
        return map(without_guards, rows) if OWN_COLUMNS[-1] in self.header else rows

    def _column(self, field: str) -> Iterator[str]:
        if name := self.columns.get(field):
            yield from (row.cells[name].strip() for row in self._rows() if not row.fault)
