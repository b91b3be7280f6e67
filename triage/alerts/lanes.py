"""A thread for each channel, so that one that hangs holds up neither the others nor the worker."""

import logging
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from django.db import connection

logger = logging.getLogger(__name__)


class Lane:
    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(max_workers=1)
        self.latest: Future[None] | None = None

    def run(self, work: Callable[[], None]) -> None:
        """Start this work after what is under way. It replaces work that has not started yet."""
        if self.latest:
            self.latest.cancel()
        self.latest = self.thread.submit(_run_and_tidy, work)


def _run_and_tidy(work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:
        logger.exception("An alert lane failed")
    finally:
        connection.close()


lanes: defaultdict[str, Lane] = defaultdict(Lane)
