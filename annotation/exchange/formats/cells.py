"""Labels in a table's columns. doccano's lines and Label Studio's short exports are such tables too."""

import json
import re
from collections.abc import Iterator
from typing import Any

from annotation.exchange.marks import Mark, Marks, Stretch
from annotation.files.guards import EXPORTED
from annotation.files.rejections import OWN_COLUMNS

READER_COLUMNS = ("annotator", "annoteerder", "beoordelaar", "rater")
# What Label Studio, doccano and Vangnet write beside the labels.
BOOKKEEPING = {"annotation_id", "lead_time", "updated_at", "Comments", "source", "annotations", "pseudonym"}
BOOKKEEPING |= {*OWN_COLUMNS, EXPORTED.column}


def read_marks(cells: dict[str, str]) -> Marks:
    reader = ""
    marks: list[Mark] = []
    for column, cell in cells.items():
        if column.casefold() in READER_COLUMNS:
            reader = cell.strip()
        elif column not in BOOKKEEPING:
            marks += _marks(column.removesuffix(".choices"), _value(cell.strip()))
    return {reader: marks}


def _value(cell: str) -> Any:
    if cell.startswith(("[", "{")):
        try:
            return json.loads(cell)
        except json.JSONDecodeError:
            return cell
    return re.split(r"[|#]", cell)


def _marks(column: str, value: Any) -> Iterator[Mark]:
    if isinstance(value, dict):
        value = value.get("choices", [value])
    for item in value if isinstance(value, list) else [value]:
        match item:
            case [start, end, str(label), *_] | {"start_offset": start, "end_offset": end, "label": label}:
                yield Mark([str(label)], [Stretch(int(start), int(end))])
            case {"start": start, "end": end, "labels": list(labels)}:
                stretch = Stretch(int(start), int(end), item.get("text"))
                yield from (Mark([str(label)], [stretch]) for label in labels)
            case dict() | list():
                yield Mark([column], column=column)  # such as doccano's relations
            case _ if label := str(item).strip():
                yield Mark([f"{column}: {label}"], column=column)
