import os
import sys
import warnings
from functools import partial

from celery import Celery, signals
from celery.exceptions import SecurityWarning

from vangnet import home
from vangnet.idleness import Idleness
from vangnet.queues import BULK, NICENESS, QUEUES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vangnet.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # they would load every page's code into every worker
warnings.simplefilter("ignore", SecurityWarning)  # about running as root, which `serve` says once

SWEEP_SECONDS = 15

app = Celery("vangnet")
app.conf.update(
    task_routes={task: {"queue": queue} for queue, tasks in QUEUES.items() for task in tasks},
    # Every task drains pending rows, so ringing them all makes up for any lost message.
    beat_schedule={
        task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS}}
        for tasks in QUEUES.values()
        for task in tasks
    },
    task_ignore_result=True,
    task_publish_retry=False,
    broker_connection_max_retries=None,
    worker_pool="solo",
    worker_concurrency=1,
    worker_enable_remote_control=False,
)
if os.environ.get("CELERY_BROKER_URL"):
    app.conf.broker_transport_options = {"socket_connect_timeout": 2}
else:
    app.conf.broker_transport = "vangnet.broker:Transport"
    app.conf.broker_transport_options = {"folder": home.location() / "broker", "polling_interval": 0.1}
app.autodiscover_tasks()


@signals.worker_ready.connect
def ring_own_tasks(**kwargs: object) -> None:
    """Spares a starting worker the wait for the first sweep."""
    from annotation.work.doorbell import ring  # it needs Django, and beat does not

    for queue in _own_queues():
        for task in QUEUES.get(queue, []):
            ring(task)


@signals.celeryd_after_setup.connect
def lower_priority(**kwargs: object) -> None:
    niceness = min(NICENESS.get(queue, 0) for queue in _own_queues())
    os.nice(max(0, niceness - os.nice(0)))


@signals.celeryd_after_setup.connect
def restart_when_idle(**kwargs: object) -> None:
    if _own_queues() <= BULK:
        idleness = Idleness(seconds=SWEEP_SECONDS * 0.9, spare_bytes=35_000_000)
        signals.task_postrun.connect(partial(_start_afresh, idleness), weak=False)


def _own_queues() -> set[str]:
    return set(app.amqp.queues.consume_from)


def _start_afresh(idleness: Idleness, **kwargs: object) -> None:
    if idleness.wastes_memory():
        os.execv(sys.executable, sys.orig_argv)


@signals.setup_logging.connect
def keep_django_logging(**kwargs: object) -> None:
    """Celery's own log format would print exception messages."""
