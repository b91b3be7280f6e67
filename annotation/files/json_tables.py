"""JSON and JSON Lines. An object is a row, and nested keys become columns such as `author.name`."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from .columns import fields_named, text_columns
from .decoding import BOM, TextFile, TextTable
from .errors import UnreadableFile
from .json_stream import DECODER, JsonStream, Path, Written, check_nesting, too_deep
from .limits import MAX_COLUMNS, MAX_ROW_CHARACTERS, check_width, row_too_long
from .table import Row
from .text import storable

Keys = dict[str, None]  # a set that keeps its order

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


class JsonLinesTable(TextTable):
    def __init__(self, file: TextFile) -> None:
        super().__init__(file)
        keys: Keys = {}
        for _number, value in self._values():
            _add_keys(keys, value)
        self.header = list(keys)

    def rows(self, text_column: str) -> Iterator[Row]:
        return (_row(number, value, self.header, text_column) for number, value in self._values())

    def _values(self) -> Iterator[tuple[int, Any]]:
        with self.file.open() as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_ROW_CHARACTERS + 1), ""), 1):
                if len(line) > MAX_ROW_CHARACTERS:
                    raise row_too_long(number)
                if line := line.lstrip(BOM).strip():
                    try:
                        yield number, DECODER.decode(line)
                    except json.JSONDecodeError:
                        yield number, line
                    except RecursionError:
                        raise too_deep() from None


class JsonTable(TextTable):
    """A list of posts, bare or somewhere in an object, or one post alone."""

    def __init__(self, file: TextFile) -> None:
        super().__init__(file)
        lists: defaultdict[Path, Keys] = defaultdict(dict)
        outer_keys: Keys = {}
        for path, listed, value in self._leaves():
            if listed:
                _add_keys(lists[path], value)
            else:
                outer_keys[".".join(path)] = None
            check_width(len(outer_keys) + len(lists))
        headers = {path: list(keys) for path, keys in lists.items() if keys}
        if "text" in outer_keys:  # a list of ranges then marks words in that text
            headers = {
                path: keys for path, keys in headers.items() if {"start", "start_offset"}.isdisjoint(keys)
            }
        self.path = _place_of_posts(headers, fields_named(outer_keys))
        self.header = list(_flatten(self._lone_post())) if self.path is None else headers[self.path]

    def rows(self, text_column: str) -> Iterator[Row]:
        listed = (value for path, listed, value in self._leaves() if listed and path == self.path)
        for number, value in enumerate([self._lone_post()] if self.path is None else listed, 1):
            yield _row(number, value, self.header, text_column)

    def _leaves(self) -> Iterator[tuple[Path, bool, Any]]:
        with self.file.open() as text:
            yield from JsonStream(text).leaves()

    def _lone_post(self) -> dict[str, Any]:
        with self.file.open() as text:
            return JsonStream(text).value()


def _place_of_posts(headers: dict[Path, list[str]], outer_fields: set[str]) -> Path | None:
    """The keys that lead to the list of posts, or None if the outer object is the post."""
    paths = [path for path, header in headers.items() if text_columns(header)]
    # A wrapper may have a "message" too, but hardly a post's other fields beside it.
    if not paths and "text" in outer_fields and (len(outer_fields) > 1 or not headers):
        return None
    paths = paths or list(headers)
    if not paths:
        raise UnreadableFile(_("The JSON holds no posts: give a list with an object for each post."))
    if len(paths) > 1 or {"text", "author"} <= outer_fields:
        raise UnreadableFile(_("The JSON holds posts in more than one place: put them in one list."))
    return paths[0]


def _add_keys(keys: Keys, value: Any) -> None:
    if isinstance(value, dict):
        keys.update(dict.fromkeys(_flatten(value)))
        check_width(len(keys))


def _row(number: int, value: Any, header: list[str], text_column: str) -> Row:
    cells = dict.fromkeys(header, "")
    if isinstance(value, dict):
        return Row(number, cells | {name: _as_text(one) for name, one in _flatten(value).items()})
    fault = _("The row is not a valid JSON object: mend it, or copy its post to the right columns.")
    return Row(number, cells | {text_column: _as_text(value)}, fault)


def _flatten(post: dict[str, Any], prefix: str = "", depth: int = 1) -> dict[str, Any]:
    cells = {}
    for key, value in post.items():
        name = _column_name(prefix, key, depth)
        if isinstance(value, dict):
            cells.update(_flatten(value, name + ".", depth + 1))
        elif value is not None:  # or a null author would hide the others' `author.name`
            cells[name] = value
    return cells


@lru_cache(maxsize=MAX_COLUMNS)
def _column_name(prefix: str, key: str, depth: int) -> str:
    name = prefix + storable(key)
    check_nesting(depth, name)
    return name


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Written):
        return value.text
    if type(value) is int:
        return str(value)
    try:
        return _ENCODER.encode(value)
    except RecursionError:
        raise too_deep() from None
