import zipfile
from collections.abc import Iterable, Iterator

Part = tuple[str, Iterable[str]]  # a file's name and its text, in pieces


class _Outlet(bytearray):
    """A file that cannot seek, so that zipfile never goes back to what has been sent."""

    def __bool__(self) -> bool:
        return True  # or zipfile takes an empty one for closed

    def write(self, content: bytes) -> int:
        self.extend(content)
        return len(content)

    def flush(self) -> None:
        pass

    def take(self) -> bytes:
        content = bytes(self)
        self.clear()
        return content


def zipped(parts: Iterable[Part]) -> Iterator[bytes]:
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:  # type: ignore[call-overload]
        for name, pieces in parts:
            with archive.open(name, "w") as file:
                for piece in pieces:
                    file.write(piece.encode())
                    if len(outlet) > 1 << 16:
                        yield outlet.take()
    yield outlet.take()
