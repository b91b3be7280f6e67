"""Tells a file's format from its content: names lie."""

import io
import re
from typing import BinaryIO

from .decoding import TextFile, unknown_format
from .delimited import DelimitedTable
from .json_tables import JsonLinesTable, JsonTable
from .limits import MAX_FILE_BYTES, MAX_ROW_CHARACTERS, MAX_WORKBOOK_BYTES, check_size
from .table import Table
from .workbook import SIGNATURES, WorkbookTable

_JSON_LINES = re.compile(r"\s*\{.*\} *\n\s*\S")
_JSON = re.compile(r'\s*(?:\{\s*["\'}]|\[\s*[\[\]{"])')
# The BOM of UTF-8 on something else, PDF, RTF, HTML and XML, or the control bytes of a binary file.
OTHER_FORMAT = re.compile(r"\s*(?:ï»¿|%PDF|\{\\rtf|<[?!a-zA-Z])|(?:[^\0-\x08]{0,40}[\0-\x08]){4}")


def open_table(stream: BinaryIO) -> Table:
    size = stream.seek(0, io.SEEK_END)
    check_size(size, MAX_FILE_BYTES)
    stream.seek(0)
    if stream.read(4) in SIGNATURES:
        check_size(size, MAX_WORKBOOK_BYTES)
        stream.seek(0)
        return WorkbookTable(stream.read())
    file = TextFile(stream)
    with file.open() as text:
        head = text.read(MAX_ROW_CHARACTERS)
    if OTHER_FORMAT.match(head):
        raise unknown_format()
    if _JSON_LINES.match(head):
        return JsonLinesTable(file)
    return JsonTable(file) if _JSON.match(head) else DelimitedTable(file, head)
