import logging
from functools import partial

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


def ring(task: str) -> None:
    """Wake a task once the current transaction has committed."""
    transaction.on_commit(partial(_send, task))


def _send(task: str) -> None:
    try:
        with current_app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            current_app.send_task(task, connection=broker, ignore_result=True, expires=60)
    except Exception:
        # The work is safe in the database, and beat rings again.
        logger.exception("The broker could not be reached to ring %s", task)
