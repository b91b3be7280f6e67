"""The private folder that holds a centre's database, broker files and secret key."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock

KEY_FILE = "secret-key"


def location() -> Path:
    return Path(os.environ.get("VANGNET_HOME") or "~/.local/share/vangnet").expanduser().absolute()


def prepare(home: Path) -> Path:
    home.mkdir(parents=True, exist_ok=True)
    home.chmod(0o700)
    for folder in ("broker", "uploads"):
        (home / folder).mkdir(mode=0o700, exist_ok=True)
    return home


def key_from_environment() -> str:
    return os.environ.get("VANGNET_SECRET_KEY", "")


def secret_key(home: Path) -> str:
    path = home / KEY_FILE
    with FileLock(home / "secret-key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


def in_use(home: Path, *, alone: bool = False) -> AbstractContextManager[int]:
    """Every `serve` shares this lock. Asking for it alone raises BlockingIOError while one runs."""
    return _lock(home / "in-use.lock", alone=alone)


def only_launcher(home: Path) -> AbstractContextManager[int]:
    """Held by the `serve` that runs all processes. Raises BlockingIOError if there is one already."""
    return _lock(home / "launcher.lock", alone=True)


@contextmanager
def _lock(path: Path, *, alone: bool) -> Iterator[int]:
    with path.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
        yield file.fileno()
