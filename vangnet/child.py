"""Runs a module until the launcher's pipe closes, as it does even when the launcher is killed."""

import os
import runpy
import signal
import sys
import threading


def end_with_launcher() -> None:
    os.read(sys.stdin.fileno(), 1)
    # Nothing needs a gentle stop: unfinished work is still pending in the database.
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=end_with_launcher, daemon=True).start()
    sys.argv = sys.argv[1:]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
