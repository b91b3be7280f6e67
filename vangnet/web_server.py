import logging
import threading
import time
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.workers.base import Worker

from vangnet.idleness import Idleness
from vangnet.logs import LAYOUT, DiscreetFormatter


class WebServer(BaseApplication):
    def __init__(self, *, bind: str) -> None:
        self.options = {
            "bind": bind,
            "preload_app": True,
            "workers": 2,
            "threads": 4,
            "loglevel": "error",
            "control_socket_disable": True,
            "post_worker_init": _retire_when_idle,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from vangnet.wsgi import application

        # What fails while a download is being sent is logged by gunicorn, not by Django.
        for handler in logging.getLogger("gunicorn.error").handlers:
            handler.setFormatter(DiscreetFormatter(LAYOUT))
        return application


def _retire_when_idle(worker: Worker) -> None:
    """A worker that loaded a model to score a text makes way for a new one once the calls have stopped."""

    def watch() -> None:
        idleness = Idleness(seconds=120, spare_bytes=70_000_000)
        while not idleness.wastes_memory():
            time.sleep(10)
        worker.alive = False

    threading.Thread(target=watch, daemon=True).start()
