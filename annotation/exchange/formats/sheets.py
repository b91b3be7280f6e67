"""CSV and xlsx: a row a post, with its resolved labels and the reading that they rest on."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from xml.sax.saxutils import escape

from annotation.exchange.formats.zipping import zipped
from annotation.exchange.lines import Line, as_json
from annotation.exchange.marks import span_name
from annotation.files.guards import EXPORTED
from annotation.labels import resolve_labels, standing_reading
from annotation.models import Annotation
from annotation.scheme import SCHEME

ABOUT_POST = ["id", "text", "posted_at", "author", "source", "link"]
TASKS = [task.id for task in SCHEME.tasks]
HEADER = [*ABOUT_POST, "genre", "annotations", *TASKS, *(f"answer_{one}" for one in SCHEME.question), "spans"]
MAX_XLSX_POSTS = 500_000  # Excel takes twice as many rows, but not a sheet of over 2 GB
CELL_UNITS = 32_000  # Excel takes 32,767 UTF-16 units in a cell

_SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_LINK = (
    f'<Relationships xmlns="{_PACKAGE}/relationships">'
    f'<Relationship Id="r1" Type="{_OFFICE}/%s" Target="%s"/></Relationships>'
)
_FRAME = {
    "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
    f'<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/></Types>',
    "_rels/.rels": _LINK % ("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": _LINK % ("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": f'<workbook xmlns="{_SPREADSHEET}" xmlns:r="{_OFFICE}">'
    '<sheets><sheet name="Vangnet" sheetId="1" r:id="r1"/></sheets></workbook>',
}
_UNFIT_FOR_XML = re.compile(r"[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def _cells(line: Line) -> list[str]:
    current = [annotation for annotation in line["annotations"] if annotation["is_current"]]
    cells = [*(line.get(name) or "" for name in ABOUT_POST), line["genre"], str(len(current))]
    if not current:
        return cells + [""] * (len(HEADER) - len(cells))
    readings = [
        Annotation(pk=place, **{name: value for name, value in annotation.items() if name != "reader"})
        for place, annotation in enumerate(current)
    ]
    labels = resolve_labels(readings)
    agreeing = [one for one in readings if all(getattr(one, task) in (None, labels[task]) for task in TASKS)]
    shown = standing_reading(agreeing) or next((one for one in agreeing if one.spans), Annotation())
    spans = [
        {
            "start": span["start"],
            "end": span["end"],
            "text": line["text"][span["start"] : span["end"]],
            "labels": [span_name(span)],
        }
        for span in shown.spans
    ]
    return [
        *cells,
        *("" if labels[task] is None else f"{labels[task]:d}" for task in TASKS),
        *("|".join(shown.answers.get(question, ())) for question in SCHEME.question),
        as_json(spans) if spans else "",
    ]


def write_csv(lines: Iterable[Line]) -> Iterator[bytes]:
    for cells in chain([[*HEADER, EXPORTED.column]], ([*_cells(line), "1"] for line in lines)):
        quoted = (cell and '"' + EXPORTED.add(cell).replace('"', '""') + '"' for cell in cells)
        yield f"{','.join(quoted)}\r\n".encode()


def write_xlsx(lines: Iterable[Line]) -> Iterator[bytes]:
    """Written here because the libraries put a sheet in a temporary file before they send any of it."""
    sheet = chain(
        [
            f'<worksheet xmlns="{_SPREADSHEET}">',
            '<cols><col min="2" max="2" width="80" customWidth="1"/></cols><sheetData>',
        ],
        map(_xml_row, chain([HEADER], map(_cells, lines))),
        ["</sheetData></worksheet>"],
    )
    return zipped([*((name, [xml]) for name, xml in _FRAME.items()), ("xl/worksheets/sheet1.xml", sheet)])


def _xml_row(cells: list[str]) -> str:
    """Every cell is a string, which is never run. What a cell cannot hold goes on after the last column."""
    pieces = [_pieces(cell) for cell in cells]
    row = chain((one[0] for one in pieces), *(islice(one, 1, None) for one in pieces))
    return f"<row>{''.join(map(_xml_cell, row))}</row>"


def _pieces(cell: str) -> list[str]:
    if len(cell) <= CELL_UNITS // 2 or len(cell.encode("utf-16-le")) <= 2 * CELL_UNITS:
        return [cell]
    return [cell[start : start + CELL_UNITS // 2] for start in range(0, len(cell), CELL_UNITS // 2)]


def _xml_cell(cell: str) -> str:
    if not cell:
        return "<c/>"
    text = _UNFIT_FOR_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", escape(cell))
    return f'<c t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
