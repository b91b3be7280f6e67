"""Runs the web server, the workers and beat as one. It needs no Django, which would cost it 60 MB."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from vangnet.logs import log_discreetly
from vangnet.queues import QUEUES

logger = logging.getLogger("vangnet.launcher")
PROCESSES = ("web", "beat", *QUEUES)
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
PYTHON = (sys.executable, "-P", "-m")


def become(names: Collection[str], *, listener: int | None, locks: Collection[int]) -> NoReturn:
    """Replace this program by the launcher, which keeps these file descriptors. The web server listens."""
    for descriptor in locks if listener is None else (*locks, listener):
        os.set_inheritable(descriptor, True)
    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)  # until the launcher can answer them
    os.execve(
        sys.executable,
        [*PYTHON, "vangnet.launcher", *(f"web:{listener}" if name == "web" else name for name in names)],
        {**os.environ, "PYTHONPATH": str(Path(__file__).parent.parent)},
    )


def run(processes: Collection[str]) -> None:
    """Keep these running until a signal asks to stop. Each is a NAME or a NAME:DESCRIPTOR."""
    stopping = threading.Event()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stopping.set())
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    children = {}
    for process in processes:
        children[process] = _start(process)
        if process.startswith("web:"):
            stopping.wait(1)  # a head start: among ten others it would take five times as long to load
    while not stopping.wait(1):
        for process, child in children.items():
            if child.poll() is not None:
                _end_group(child)
                # Unlike printing, this cannot fail on a full disk.
                logger.error("The %s process ended; starting it again.", process.partition(":")[0])
                children[process] = _start(process)
    for child in children.values():
        child.communicate()  # closing its pipe ends it


def _start(process: str) -> subprocess.Popen[bytes]:
    name, *descriptors = process.split(":")
    return subprocess.Popen(
        [*PYTHON, "vangnet.child", name, *descriptors],
        stdin=subprocess.PIPE,
        pass_fds=[*map(int, descriptors)],
        # Not a session: Linux gives each of those an equal share, whatever its priority.
        process_group=0,
    )


def _end_group(child: subprocess.Popen[bytes]) -> None:
    """A killed web server would leave its workers behind."""
    with suppress(ProcessLookupError):
        os.killpg(child.pid, signal.SIGKILL)
    child.communicate()


if __name__ == "__main__":
    log_discreetly()
    run(sys.argv[1:])
