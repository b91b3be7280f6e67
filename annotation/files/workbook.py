"""xlsx, and with the same library xls and ods."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from django.utils.translation import gettext as _

from .columns import text_columns
from .errors import UnreadableFile
from .grid import Grid, NumberedCells, no_posts, top_of
from .limits import MAX_UNPACKED_BYTES, MEGABYTE
from .table import Row

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SIGNATURES = (ZIP, OLE)
LOADER = Path(__file__).with_name("workbook_loader.py")
LOADER_SECONDS = 60


class WorkbookTable:
    def __init__(self, content: bytes) -> None:
        sheets = load_sheets(content)
        grids = {name: Grid(top) for name, rows in sheets.items() if (top := top_of(rows))}
        names = _sheets_with_posts(grids)
        if not names:
            raise no_posts()
        if len(names) > 1:
            raise UnreadableFile(
                _("The sheets “%(first)s” and “%(second)s” could both hold posts: give each its own file.")
                % {"first": names[0], "second": names[1]}
            )
        self.sheet, self.grid = sheets[names[0]], grids[names[0]]
        self.grid.check_header()
        self.header = self.grid.header

    def rows(self, text_column: str) -> Iterator[Row]:
        return self.grid.rows(self.sheet, text_column, separator=" ")

    def progress(self, row: Row) -> float:
        return row.number / len(self.sheet)


def _sheets_with_posts(grids: dict[str, Grid]) -> list[str]:
    """Those with a text column, and those as wide that go on without a header. All, if none tells."""
    headed = [name for name, grid in grids.items() if text_columns(grid.header)]
    widths = {len(grids[name].header) for name in headed}
    sequels = [name for name, grid in grids.items() if len(grid.header) in widths and grid.lacks_header()]
    return list(dict.fromkeys(headed + sequels)) or list(grids)


def load_sheets(content: bytes) -> dict[str, list[NumberedCells]]:
    try:
        if content.startswith(ZIP):
            _check_unpacked_size(content)
        loader = subprocess.run(
            [sys.executable, "-P", LOADER],
            input=content,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=LOADER_SECONDS,
            check=True,
        )
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError, subprocess.SubprocessError):
        raise UnreadableFile(
            _(
                "The file is no workbook, or one that is damaged, too large or locked with a password: "
                "save the posts as CSV UTF-8."
            )
        ) from None
    return json.loads(loader.stdout)


def _check_unpacked_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise UnreadableFile(
                _("The workbook unpacks to more than %(limit)d MB: save the posts as CSV UTF-8.")
                % {"limit": MAX_UNPACKED_BYTES // MEGABYTE}
            )
