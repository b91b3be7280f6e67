"""A file with annotations, in whichever format: its rows, their marks, and the entries that they make."""

import io
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.exchange.formats import brat, cells, label_studio, own
from annotation.exchange.mapping import Mapping, translate
from annotation.exchange.marks import MAX_MARKS, Marks
from annotation.exchange.readings import Entry
from annotation.files import PostFile, Record, Rejection, UnclearColumns, UnreadableFile
from annotation.files.columns import clock_column, recognize_columns
from annotation.files.errors import BadRow
from annotation.files.formats import open_table
from annotation.files.guards import unguarded_rows
from annotation.files.packed import unpack
from annotation.files.table import Table
from annotation.files.text import storable
from annotation.posts import NewPost

OWN = "Vangnet"
# How data of an unexpected shape shows when it is taken apart.
MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


class Marked(NamedTuple):
    entry: Entry
    marks: Marks


class AnnotatedFile:
    """Iterate as often as needed, one pass at a time. Opening and iterating can raise `UnreadableFile`."""

    def __init__(self, stream: BinaryIO, columns: dict[str, str] | None = None) -> None:
        self._table = _open(stream)
        self.header = self._table.header
        self._read_marks: Callable[[dict[str, str]], Marks]
        self._posts: PostFile | None = None
        self._share = 0.0
        if own.is_own(self.header):
            self.format, self.columns = OWN, {"text": "text"}
            return
        named = self.header
        if brat.STANDOFF in self.header and "file" in self.header:
            self.format, self._read_marks = "brat", brat.read_marks
        elif label_studio.is_label_studio(self.header):
            self.format, self._read_marks = "Label Studio", label_studio.read_marks
            # A task's own id and time are Label Studio's, not the post's.
            named = [name for name in self.header if name.startswith(label_studio.DATA)]
        else:
            self.format, self._read_marks = "", self._label_cells
        try:
            columns = columns or recognize_columns(named)
        except UnclearColumns as unclear:
            raise UnclearColumns(str(unclear), self.header) from None
        self._posts = PostFile(self._table, zone=timezone.get_default_timezone(), columns=columns)
        self.columns = self._posts.columns
        self._taken = {*self.columns.values(), clock_column(self.header, self.columns.get("posted_at", ""))}

    @property
    def progress(self) -> float:
        return self._posts.progress if self._posts else self._share

    def __iter__(self) -> Iterator[Marked | Rejection]:
        if self._posts:
            for one in self._posts:
                yield one if isinstance(one, Rejection) else _attempt(one.row, one.cells, self._marked, one)
            return
        for row in unguarded_rows(self._table, "text"):
            self._share = self._table.progress(row)
            texts = {name: storable(cell) for name, cell in row.cells.items()}
            if row.fault:
                yield Rejection(row.number, row.fault, texts)
            else:
                yield _attempt(row.number, texts, _exported, row.number, texts)

    def entries(self, mapping: Mapping) -> Iterator[Entry | Rejection]:
        for one in self:
            if isinstance(one, Marked):
                one = _attempt(one.entry.row, one.entry.cells, self._mapped, one, mapping)
            yield one if isinstance(one, Rejection) else one.entry

    def _label_cells(self, row: dict[str, str]) -> Marks:
        return cells.read_marks({name: cell for name, cell in row.items() if name not in self._taken})

    def _marked(self, record: Record) -> Marked:
        marks = self._read_marks(record.cells)
        if sum(len(mark.stretches) for own_marks in marks.values() for mark in own_marks) > MAX_MARKS:
            raise BadRow(_("The post has more than %d markings: split it.") % MAX_MARKS)
        post = NewPost(record.text, record.id, record.author, record.posted_at, record.link, record.genre)
        return Marked(Entry(record.row, record.cells, post), marks)

    def _mapped(self, marked: Marked, mapping: Mapping) -> Marked:
        entry = marked.entry
        for reader, marks in marked.marks.items():
            raw = entry.cells[self.columns["text"]]
            if reading := translate(reader, marks, mapping, raw=raw, text=entry.post.text):
                entry.readings.append(reading)
        return marked


def _exported(row: int, texts: dict[str, str]) -> Marked:
    return Marked(own.read_entry(row, texts), {})


def _attempt(
    row: int, texts: dict[str, str], read: Callable[..., Marked], *arguments: object
) -> Marked | Rejection:
    try:
        return read(*arguments)
    except UnreadableFile:
        raise
    except BadRow as error:
        return Rejection(row, str(error), texts)
    except MISSHAPEN:
        return Rejection(row, _("The annotations do not have the shape that this format prescribes."), texts)


def _open(stream: BinaryIO) -> Table:
    files = unpack(stream)
    if files is None:
        return open_table(stream)
    if any(path.suffix.lower() == ".ann" for path in files):
        return brat.BratTable(files)
    if len(files) == 1:  # as doccano packs its export
        return open_table(io.BytesIO(*files.values()))
    raise UnreadableFile(_("There are no brat .ann files in here: unpack it and import each file by itself."))
