"""Vangnet's JSON Lines: what is exported, imported and exported again gives the same bytes."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.exchange.disguises import unseal
from annotation.exchange.lines import FIELDS, VERSION, VERSION_KEY, Line, as_json
from annotation.exchange.readings import Entry, Reading, checked_labels
from annotation.files import UnreadableFile, settle
from annotation.files.errors import BadRow
from annotation.files.limits import MAX_CHARACTERS
from annotation.posts import ExportedPost
from annotation.scheme import SCHEMES

LIMITS = MAX_CHARACTERS | {"source": 100, "pseudonym": 20}
# Valid inside a JSON string, but many programs take them for the end of a line.
LINE_ENDS = {"\x85": r"\u0085", "\u2028": r"\u2028", "\u2029": r"\u2029"}


def is_own(header: list[str]) -> bool:
    return {VERSION_KEY, "text", "source"} <= set(header)


def write(lines: Iterable[Line]) -> Iterator[bytes]:
    for line in lines:
        text = as_json(line)
        for character, escape in LINE_ENDS.items():
            text = text.replace(character, escape)
        yield f"{text}\n".encode()


def read_entry(row: int, cells: dict[str, str]) -> Entry:
    if cells[VERSION_KEY].isdecimal() and cells[VERSION_KEY] != str(VERSION):
        raise UnreadableFile(_("This export is from a newer version of Vangnet: upgrade this one first."))
    values = {name: cells.get(name, "") for name in LIMITS}
    for name, limit in LIMITS.items():
        if len(values[name]) > limit or (name in ("text", "source") and not values[name].strip()):
            raise _changed(name)
    source = values.pop("source")
    annotations = json.loads(cells.get("annotations") or "[]")
    if any(one.get("spans") for one in annotations) and settle(values["text"]) != values["text"]:
        raise _changed("text")
    values |= {"text": settle(values["text"]), "pseudonym": values["pseudonym"] or values["author"][:20]}
    key = bytes.fromhex(cells.get("key", ""))
    if len(key) not in (0, 16):
        raise _changed("key")
    time = _aware(datetime.fromisoformat(cells["posted_at"])) if cells.get("posted_at") else None
    post = ExportedPost(**values, posted_at=time, identity=unseal(key) if key and not values["id"] else b"")
    return Entry(row, cells, post, [_reading(one, post.text) for one in annotations], source)


def _reading(annotation: Line, text: str) -> Reading:
    fields = {name: _cleaned(field, annotation) for name, field in FIELDS.items()}
    if fields["scheme_version"] not in SCHEMES:
        raise UnreadableFile(_("This export is from a newer version of Vangnet: upgrade this one first."))
    scheme = SCHEMES[fields["scheme_version"]]
    if any(type(span[edge]) is not int for span in fields["spans"] for edge in ("start", "end")):
        raise _changed("spans")
    stated = {task.id: fields[task.id] for task in scheme.tasks}
    checked_labels(scheme, text=text, answers=fields["answers"], spans=fields["spans"], stated=stated)
    return Reading(settle(annotation.get("reader") or "")[:40], fields)


def _cleaned(field: models.Field, annotation: Line) -> Any:
    value = annotation.get(field.name, field.get_default())
    if isinstance(field, models.JSONField):
        is_shaped = field.null or isinstance(value, type(field.get_default()))
        if not is_shaped or "\\u0000" in json.dumps(value):
            raise _changed(field.name)
        return value
    if value is None and field.null:
        return None
    try:
        value = field.clean(value, None)
    except ValidationError:
        raise _changed(field.name) from None
    if value is None:
        raise _changed(field.name)
    return _aware(value) if isinstance(value, datetime) else value


def _aware(moment: datetime) -> datetime:
    if not 1900 < moment.year < 9000:
        raise ValueError
    return moment if moment.tzinfo else timezone.make_aware(moment)


def _changed(name: str) -> BadRow:
    return BadRow(_("“%s” is not as Vangnet exported it: mend it or export it again.") % name)
