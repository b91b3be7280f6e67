import logging
import traceback
from typing import Any

LAYOUT = "%(asctime)s %(name)s %(message)s"


class DiscreetFormatter(logging.Formatter):
    """Logs an exception's type and frames but not its message, which may quote a post."""

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "celery.app.trace" and record.exc_info:
            record.msg, record.args = "A task failed", None
        return super().format(record)

    def formatException(self, exc_info: Any) -> str:
        kind, _, frames = exc_info
        return "".join(traceback.format_tb(frames)) + kind.__qualname__


def log_discreetly() -> None:
    """What the LOGGING setting does, for a process without Django."""
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(LAYOUT))
    logging.basicConfig(handlers=[handler], level=logging.ERROR)
