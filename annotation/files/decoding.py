import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, TextIO

from django.utils.translation import gettext as _

from .errors import UnreadableFile
from .table import Row

BLOCK_BYTES = 1 << 16
CODECS = {"utf_8": "utf_8_sig", "utf_16": "utf_16", "cp1252": "cp1252"}
BOM = "\ufeff"


def unknown_format() -> UnreadableFile:
    return UnreadableFile(
        _("This kind of file cannot be read: save the posts as CSV UTF-8, xlsx, JSON or JSON Lines.")
    )


class TextFile:
    """The bytes of a file as text, from the start as often as needed."""

    def __init__(self, stream: BinaryIO) -> None:
        import charset_normalizer  # every worker loads this module, and few read a file

        self.stream = stream
        self.size = stream.seek(0, io.SEEK_END)
        matches = charset_normalizer.from_bytes(
            _telling_block(stream),
            cp_isolation=list(CODECS),
            threshold=float("inf"),  # posts are messy, and are text all the same
            preemptive_behaviour=False,  # a post that mentions a charset declares nothing
        )
        # Not `best()`: that finds garbled Windows-1252 tidier than a run of emoji.
        codecs = [CODECS[name] for name in CODECS if any(match.encoding == name for match in matches)]
        if not codecs:
            raise unknown_format()
        self.codec = codecs[0]

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        self.stream.seek(0)
        text = io.TextIOWrapper(self.stream, self.codec)
        try:
            yield text
        except UnicodeDecodeError as error:
            raise UnreadableFile(
                _("Line %(line)d is damaged or in another encoding than the rest: save the file as UTF-8.")
                % {"line": self._line_at(self.stream.tell() - len(error.object) + error.start)}
            ) from None
        finally:
            if not self.stream.closed:
                text.detach()  # or the wrapper would close the caller's stream

    def _line_at(self, offset: int) -> int:
        self.stream.seek(0)
        sizes = (min(BLOCK_BYTES, offset - start) for start in range(0, offset, BLOCK_BYTES))
        return 1 + sum(self.stream.read(size).count(b"\n") for size in sizes)


def decode(content: bytes) -> str:
    """A small file as text, with its line ends as they are."""
    return content.decode(TextFile(io.BytesIO(content)).codec, errors="replace")


class TextTable:
    """A table that is streamed from a text file."""

    def __init__(self, file: TextFile) -> None:
        self.file = file

    def progress(self, row: Row) -> float:
        return self.file.stream.tell() / self.file.size


def _telling_block(stream: BinaryIO) -> bytes:
    """The first block that is not plain ASCII, however late it comes, in whole characters."""
    stream.seek(0)
    blocks = iter(lambda: stream.read(BLOCK_BYTES), b"")
    block = bytearray(next((block for block in blocks if not block.isascii()), b""))
    while not block[-2:].isascii() and len(block) < 16 * BLOCK_BYTES and (pair := stream.read(2)):
        block += pair
    return bytes(block)
