"""A search takes gigabytes. It runs in a process of its own, whose end gives them all back."""

import logging
import multiprocessing
import os

import django

logger = logging.getLogger(__name__)


def work_apart() -> None:
    process = multiprocessing.get_context("spawn").Process(target=_work)
    process.start()
    process.join()


def _work() -> None:
    os.nice(19)  # below retraining and the deep stage too
    django.setup()
    try:
        from learning.experiments.work.worker import Worker

        parent = multiprocessing.parent_process()
        assert parent is not None
        Worker(is_wanted=parent.is_alive).work()
    except Exception:
        logger.exception("The experiments were interrupted")
