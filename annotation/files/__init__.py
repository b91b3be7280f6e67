"""Reads posts from files as people save them. No models and no database; docs/formats.md is the manual."""

from .columns import FIELDS
from .errors import UnclearColumns, UnreadableFile
from .limits import MAX_FILE_BYTES, MAX_POST_CHARACTERS, MAX_WORKBOOK_BYTES
from .post_file import PostFile
from .records import Record, Rejection
from .rejections import rejections_as_csv
from .text import settle

__all__ = [
    "FIELDS",
    "MAX_FILE_BYTES",
    "MAX_POST_CHARACTERS",
    "MAX_WORKBOOK_BYTES",
    "PostFile",
    "Record",
    "Rejection",
    "UnclearColumns",
    "UnreadableFile",
    "rejections_as_csv",
    "settle",
]
