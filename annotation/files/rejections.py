"""Rejected rows as a file to mend in Excel and import again."""

import re
from collections.abc import Iterable, Iterator

from .decoding import BOM
from .records import Rejection
from .table import Row

# Not translated: by these names the reader knows a file whose apostrophes are guards.
OWN_COLUMNS = ("vangnet_row", "vangnet_reason")

# Where Excel would run a formula, or round or trim a number. An Excel that expects commas starts a cell
# after each comma and line break as well. Apostrophes that stand there already get one more, so that
# taking one away is always right.
_HAZARD = r"""(?:(?<![^,\r\n])%s(?='*[ "]*[=+\-@\t])|\A%s(?='*(?:\r|(?:\d{12,}|0\d+)\Z)))"""
_UNGUARDED = re.compile(_HAZARD % ("", ""))
_GUARD = re.compile(_HAZARD % ("'", "'"))


def rejections_as_csv(header: list[str], rejections: Iterable[Rejection]) -> Iterator[str]:
    """Lines to write as UTF-8, with the BOM and the semicolons that a Belgian or Dutch Excel expects."""
    names = [name for name in header if name not in OWN_COLUMNS]
    yield BOM + _line([*names, *OWN_COLUMNS])
    for rejection in rejections:
        yield _line(
            [*(rejection.cells.get(name, "") for name in names), str(rejection.row), rejection.reason]
        )


def without_guards(row: Row) -> Row:
    return row._replace(cells={name: _GUARD.sub("", cell) for name, cell in row.cells.items()})


def _line(cells: list[str]) -> str:
    return ";".join('"' + _UNGUARDED.sub("'", cell).replace('"', '""') + '"' for cell in cells) + "\r\n"
