"""Uploaded files, kept in the database so that a worker on any machine can read them."""

import io
from functools import partial
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from accounts.models import User
from annotation.models import Import, Source

CHUNK_BYTES = 1 << 20


def store_upload(*, file: UploadedFile, source: Source, uploader: User, is_live: bool) -> Import:
    batch = Import.objects.create(
        source=source, uploader=uploader, file_name=str(file.name), size=file.size or 0, is_live=is_live
    )
    # A transaction a chunk: one around the whole file would hold up every other writer.
    for number, content in enumerate(iter(partial(file.read, CHUNK_BYTES), b"")):
        batch.chunks.create(number=number, content=content)
    return batch


def open_upload(batch: Import) -> io.BufferedReader:
    return io.BufferedReader(_Chunks(batch), CHUNK_BYTES)


class _Chunks(io.RawIOBase):
    def __init__(self, batch: Import) -> None:
        self.batch = batch
        self.position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.position = max(0, offset + (0, self.position, self.batch.size)[whence])
        return self.position

    def readinto(self, buffer: Any) -> int:
        if self.position >= self.batch.size:
            return 0
        number, start = divmod(self.position, CHUNK_BYTES)
        content = bytes(self.batch.chunks.get(number=number).content)[start : start + len(buffer)]
        buffer[: len(content)] = content
        self.position += len(content)
        return len(content)
