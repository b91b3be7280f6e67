"""Runs one process by name until the launcher's pipe closes, as it does even when the launcher is killed."""

import os
import signal
import socket
import sys
import threading


def end_with_launcher() -> None:
    os.read(sys.stdin.fileno(), 1)
    # Nothing needs a gentle stop: unfinished work is still pending in the database.
    os.killpg(0, signal.SIGKILL)


def run_web(descriptor: str) -> None:
    from vangnet.web_server import WebServer

    WebServer(bind=f"fd://{descriptor}").run()


def run_beat() -> None:
    """`app.Beat` would load Django and every task, of which beat needs only the names."""
    from celery.beat import Scheduler, Service

    from vangnet.celery import app
    from vangnet.logs import log_discreetly

    log_discreetly()
    socket.setdefaulttimeout(30)  # a broker that has gone silent must not stop the sweep for good
    Service(app, scheduler_cls=Scheduler).start()  # the default one keeps files in the working folder


def run_worker(name: str) -> None:
    """Celery's own command line would cost each process 10 MB more."""
    from vangnet.celery import app

    alone = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    app.Worker(queues=[name], hostname=f"{name}@{os.uname().nodename}", quiet=True, **alone).start()


if __name__ == "__main__":
    threading.Thread(target=end_with_launcher, daemon=True).start()
    if sys.argv[1] == "web":
        run_web(sys.argv[2])
    elif sys.argv[1] == "beat":
        run_beat()
    else:
        run_worker(sys.argv[1])
